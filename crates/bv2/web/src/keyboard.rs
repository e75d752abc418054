//! A phone's own keyboard.

use port_host::TextEntry;

mod js {
    #[link(wasm_import_module = "keyboard")]
    unsafe extern "C" {
        pub fn offer(
            text: *const u8,
            length: usize,
            label: *const u8,
            label_length: usize,
            is_secret: bool,
        );
        pub safe fn withdraw();
    }
}

pub fn offer(entry: Option<&TextEntry>) {
    let Some(TextEntry { text, label, is_secret }) = entry else { return js::withdraw() };
    unsafe { js::offer(text.as_ptr(), text.len(), label.as_ptr(), label.len(), *is_secret) }
}
