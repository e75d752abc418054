//! Every key and button, numbered as DirectInput games store them.

/// A key or a button. Below 256 it is a key's DirectInput scan code; then come 8 mouse buttons, and
/// 128 of a gamepad.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Button(u16);

impl Button {
    /// Every id is below this. Not all of them have a name.
    pub const COUNT: usize = 392;

    /// Returns the button with this id, or `None` from [`Button::COUNT`] on.
    pub fn numbered(id: usize) -> Option<Self> {
        (id < Self::COUNT).then_some(Self(id as u16))
    }

    /// Returns the number that a C game knows it by.
    pub fn id(self) -> usize {
        self.0.into()
    }

    /// Looks a button up by name. Keys have the W3C's names for their places on the keyboard.
    /// Letter case does not matter.
    pub fn named(name: &str) -> Option<Self> {
        NAMED.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name)).map(|row| row.0)
    }

    /// Returns what [`Button::named`] takes, or `None` if it has only a number.
    pub fn name(self) -> Option<&'static str> {
        NAMED.iter().find(|row| row.0 == self).map(|row| row.1)
    }

    /// Returns what Windows types for it, where other systems' text events have nothing.
    pub fn control_character(self) -> Option<char> {
        match self {
            Self::BACKSPACE => Some('\x08'),
            Self::ENTER | Self::NUMPAD_ENTER => Some('\r'),
            _ => None,
        }
    }

    /// Returns the key with this USB usage, which is also SDL's scan code.
    pub fn with_usb_usage(usage: u16) -> Option<Self> {
        NAMED.iter().find(|row| row.2 == usage && usage != 0).map(|row| row.0)
    }
}

macro_rules! buttons {
    ($($constant:ident $name:literal $id:literal $usb_usage:literal,)*) => {
        impl Button {
            $(
                #[doc = concat!("`", $name, "` in scripts and settings.")]
                pub const $constant: Self = Self($id);
            )*
        }

        const NAMED: &[(Button, &str, u16)] = &[$((Button::$constant, $name, $usb_usage)),*];
    };
}

buttons! {
    ESCAPE "Escape" 0x01 41, DIGIT_1 "Digit1" 0x02 30,
    DIGIT_2 "Digit2" 0x03 31, DIGIT_3 "Digit3" 0x04 32,
    DIGIT_4 "Digit4" 0x05 33, DIGIT_5 "Digit5" 0x06 34,
    DIGIT_6 "Digit6" 0x07 35, DIGIT_7 "Digit7" 0x08 36,
    DIGIT_8 "Digit8" 0x09 37, DIGIT_9 "Digit9" 0x0a 38,
    DIGIT_0 "Digit0" 0x0b 39, MINUS "Minus" 0x0c 45,
    EQUAL "Equal" 0x0d 46, BACKSPACE "Backspace" 0x0e 42,
    TAB "Tab" 0x0f 43, KEY_Q "KeyQ" 0x10 20,
    KEY_W "KeyW" 0x11 26, KEY_E "KeyE" 0x12 8,
    KEY_R "KeyR" 0x13 21, KEY_T "KeyT" 0x14 23,
    KEY_Y "KeyY" 0x15 28, KEY_U "KeyU" 0x16 24,
    KEY_I "KeyI" 0x17 12, KEY_O "KeyO" 0x18 18,
    KEY_P "KeyP" 0x19 19, BRACKET_LEFT "BracketLeft" 0x1a 47,
    BRACKET_RIGHT "BracketRight" 0x1b 48, ENTER "Enter" 0x1c 40,
    CONTROL_LEFT "ControlLeft" 0x1d 224, KEY_A "KeyA" 0x1e 4,
    KEY_S "KeyS" 0x1f 22, KEY_D "KeyD" 0x20 7,
    KEY_F "KeyF" 0x21 9, KEY_G "KeyG" 0x22 10,
    KEY_H "KeyH" 0x23 11, KEY_J "KeyJ" 0x24 13,
    KEY_K "KeyK" 0x25 14, KEY_L "KeyL" 0x26 15,
    SEMICOLON "Semicolon" 0x27 51, QUOTE "Quote" 0x28 52,
    BACKQUOTE "Backquote" 0x29 53, SHIFT_LEFT "ShiftLeft" 0x2a 225,
    BACKSLASH "Backslash" 0x2b 49, KEY_Z "KeyZ" 0x2c 29,
    KEY_X "KeyX" 0x2d 27, KEY_C "KeyC" 0x2e 6,
    KEY_V "KeyV" 0x2f 25, KEY_B "KeyB" 0x30 5,
    KEY_N "KeyN" 0x31 17, KEY_M "KeyM" 0x32 16,
    COMMA "Comma" 0x33 54, PERIOD "Period" 0x34 55,
    SLASH "Slash" 0x35 56, SHIFT_RIGHT "ShiftRight" 0x36 229,
    NUMPAD_MULTIPLY "NumpadMultiply" 0x37 85, ALT_LEFT "AltLeft" 0x38 226,
    SPACE "Space" 0x39 44, CAPS_LOCK "CapsLock" 0x3a 57,
    F1 "F1" 0x3b 58, F2 "F2" 0x3c 59,
    F3 "F3" 0x3d 60, F4 "F4" 0x3e 61,
    F5 "F5" 0x3f 62, F6 "F6" 0x40 63,
    F7 "F7" 0x41 64, F8 "F8" 0x42 65,
    F9 "F9" 0x43 66, F10 "F10" 0x44 67,
    NUM_LOCK "NumLock" 0x45 83, SCROLL_LOCK "ScrollLock" 0x46 71,
    NUMPAD_7 "Numpad7" 0x47 95, NUMPAD_8 "Numpad8" 0x48 96,
    NUMPAD_9 "Numpad9" 0x49 97, NUMPAD_SUBTRACT "NumpadSubtract" 0x4a 86,
    NUMPAD_4 "Numpad4" 0x4b 92, NUMPAD_5 "Numpad5" 0x4c 93,
    NUMPAD_6 "Numpad6" 0x4d 94, NUMPAD_ADD "NumpadAdd" 0x4e 87,
    NUMPAD_1 "Numpad1" 0x4f 89, NUMPAD_2 "Numpad2" 0x50 90,
    NUMPAD_3 "Numpad3" 0x51 91, NUMPAD_0 "Numpad0" 0x52 98,
    NUMPAD_DECIMAL "NumpadDecimal" 0x53 99, INTL_BACKSLASH "IntlBackslash" 0x56 100,
    F11 "F11" 0x57 68, F12 "F12" 0x58 69,
    F13 "F13" 0x64 104, F14 "F14" 0x65 105,
    F15 "F15" 0x66 106, KANA_MODE "KanaMode" 0x70 136,
    INTL_RO "IntlRo" 0x73 135, CONVERT "Convert" 0x79 138,
    NON_CONVERT "NonConvert" 0x7b 139, INTL_YEN "IntlYen" 0x7d 137,
    NUMPAD_EQUAL "NumpadEqual" 0x8d 103, NUMPAD_ENTER "NumpadEnter" 0x9c 88,
    CONTROL_RIGHT "ControlRight" 0x9d 228, NUMPAD_COMMA "NumpadComma" 0xb3 133,
    NUMPAD_DIVIDE "NumpadDivide" 0xb5 84, PRINT_SCREEN "PrintScreen" 0xb7 70,
    ALT_RIGHT "AltRight" 0xb8 230, PAUSE "Pause" 0xc5 72,
    HOME "Home" 0xc7 74, ARROW_UP "ArrowUp" 0xc8 82,
    PAGE_UP "PageUp" 0xc9 75, ARROW_LEFT "ArrowLeft" 0xcb 80,
    ARROW_RIGHT "ArrowRight" 0xcd 79, END "End" 0xcf 77,
    ARROW_DOWN "ArrowDown" 0xd0 81, PAGE_DOWN "PageDown" 0xd1 78,
    INSERT "Insert" 0xd2 73, DELETE "Delete" 0xd3 76,
    META_LEFT "MetaLeft" 0xdb 227, META_RIGHT "MetaRight" 0xdc 231,
    CONTEXT_MENU "ContextMenu" 0xdd 101,

    MOUSE_LEFT "MouseLeft" 256 0, MOUSE_RIGHT "MouseRight" 257 0,
    MOUSE_MIDDLE "MouseMiddle" 258 0, MOUSE_BACK "MouseBack" 259 0,
    MOUSE_FORWARD "MouseForward" 260 0, PAD_A "PadA" 264 0,
    PAD_B "PadB" 265 0, PAD_X "PadX" 266 0,
    PAD_Y "PadY" 267 0, PAD_LEFT_SHOULDER "PadLeftShoulder" 268 0,
    PAD_RIGHT_SHOULDER "PadRightShoulder" 269 0, PAD_BACK "PadBack" 270 0,
    PAD_START "PadStart" 271 0, PAD_LEFT_STICK "PadLeftStick" 272 0,
    PAD_RIGHT_STICK "PadRightStick" 273 0, PAD_LEFT_TRIGGER "PadLeftTrigger" 274 0,
    PAD_RIGHT_TRIGGER "PadRightTrigger" 275 0, PAD_UP "PadUp" 276 0,
    PAD_DOWN "PadDown" 277 0, PAD_LEFT "PadLeft" 278 0,
    PAD_RIGHT "PadRight" 279 0,
}
