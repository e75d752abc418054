//! Exports baboNet's functions under their C++ link names.

/// Defines functions with the C calling convention, each under one of four names.
///
/// `gnu` has the name for Linux, macOS and WebAssembly, and then MinGW's, which differs because
/// `INT4` and `UINT4` are `long` on Windows. `msvc` has the 32-bit name, and then the 64-bit one,
/// which marks each pointer as wide.
#[rustfmt::skip] // It would indent the attributes further on every run.
macro_rules! exports {
    ($(
        #[gnu($itanium:literal, $mingw:literal)]
        #[msvc($msvc32:literal, $msvc64:literal)]
        fn $name:ident $arguments:tt $(-> $result:ty)? $body:block
    )*) => {$(
        #[cfg_attr(not(windows), unsafe(export_name = $itanium))]
        #[cfg_attr(all(windows, not(target_env = "msvc")), unsafe(export_name = $mingw))]
        #[cfg_attr(
            all(target_env = "msvc", target_pointer_width = "32"),
            unsafe(export_name = $msvc32)
        )]
        #[cfg_attr(
            all(target_env = "msvc", target_pointer_width = "64"),
            unsafe(export_name = $msvc64)
        )]
        #[allow(non_snake_case)]
        pub unsafe extern "C" fn $name $arguments $(-> $result)? $body
    )*};
}
