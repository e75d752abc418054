//! Warns when a game is about to use EGL. Such a game never calls GLX, so this cannot wait for a call.

#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: extern "C" fn() = warn_of_egl;

extern "C" fn warn_of_egl() {
    let variable = |name| std::env::var(name).unwrap_or_default().to_ascii_lowercase();
    let advice = if variable("DISPLAY").is_empty() && !variable("WAYLAND_DISPLAY").is_empty() {
        "Start Xwayland and set DISPLAY"
    } else if !matches!(variable("SDL_VIDEODRIVER").split(',').next(), Some("" | "x11")) {
        "Set SDL_VIDEODRIVER=x11"
    } else if !matches!(&*variable("SDL_VIDEO_X11_FORCE_EGL"), "" | "0" | "false") {
        "Unset SDL_VIDEO_X11_FORCE_EGL"
    } else {
        return;
    };
    port_settings::start_log();
    log::warn!(
        "the preloaded layer draws only through GLX on X11, not on Wayland or EGL. {advice}."
    );
}
