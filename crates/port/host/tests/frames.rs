//! The loop and its input, frame by frame.

use std::time::Duration;

use port_gl1::Gl;
use port_gl1::es::Null;
use port_host::State::*;
use port_host::*;

fn open(window: [u32; 2], shape: Shape, script: &str) -> (Platform, Gl) {
    let host = Headless::new(window, Box::new(Null), script.parse().unwrap());
    Platform::open(Box::new(host), shape).unwrap()
}

/// What `read` finds after each frame's sample, until the script quits.
fn samples<T>(script: &str, read: impl Fn(&mut Input) -> T) -> Vec<T> {
    let (mut platform, mut gl) = open([1600, 600], Shape::Fixed([400, 300]), script);
    let frame = || {
        platform.begin_frame(&mut gl).then(|| {
            platform.input.sample();
            read(&mut platform.input)
        })
    };
    std::iter::from_fn(frame).collect()
}

#[test]
fn every_second_frame_has_an_update_for_as_long_as_it_runs() {
    let (mut platform, mut gl) = open([16, 9], Shape::Wide, "");
    assert!(!platform.now().is_zero());
    for frame in 0..100_000 {
        platform.begin_frame(&mut gl);
        assert_eq!(platform.ticks_due(), u32::from(frame > 0 && frame % 2 == 0), "frame {frame}");
        assert!((platform.tick_fraction() - (frame % 2) as f32 / 2.0).abs() < 1e-4);
    }
}

#[test]
fn slow_frames_catch_up_but_not_after_a_long_stall() {
    let mut timer = Timer::new(30);
    let due = [0, 20, 120, 130, 60_000, 60_034]
        .map(|millis| timer.ticks_due(Duration::from_millis(millis)));
    assert_eq!(due, [0, 0, 3, 0, 30, 1]);
}

#[test]
fn the_picture_is_the_largest_of_its_shape_that_fits() {
    for (shape, window, size, place) in [
        (Shape::Wide, [1920, 1080], [1920, 1080], [0, 0, 1920, 1080]),
        (Shape::Wide, [800, 600], [800, 450], [0, 75, 800, 450]),
        (Shape::Wide, [3440, 1440], [2560, 1440], [440, 0, 2560, 1440]),
        (Shape::Panoramic, [844, 390], [844, 390], [0, 0, 844, 390]),
        (Shape::Panoramic, [900, 300], [700, 300], [100, 0, 700, 300]),
        (Shape::Panoramic, [800, 600], [800, 450], [0, 75, 800, 450]),
        (Shape::Wide, [0, 0], [1, 1], [0, 0, 1, 1]),
        (Shape::Fixed([800, 600]), [1920, 1080], [800, 600], [240, 0, 1440, 1080]),
    ] {
        assert_eq!(shape.fit(window), (size, place));
    }
}

#[test]
fn a_button_goes_through_four_states_and_no_tap_is_lost() {
    let script = "2 down KeyW\n4 up KeyW\n6 down 17\n6 up keyw\n8 down KeyW\n9 quit";
    let states = samples(script, |input| input.state(Button::KEY_W));
    assert_eq!(states, [Idle, Pressed, Held, Released, Idle, Pressed, Released, Pressed]);
}

#[test]
fn losing_the_keyboard_lets_go_of_everything() {
    let mut input = Input::default();
    [Event::Down(Button::SPACE), Event::Down(Button::PAD_A), Event::Axis(1, 7.0)]
        .iter()
        .for_each(|it| input.take(it));
    input.sample();
    assert_eq!((input.first_pressed(), input.axes()[1]), (Some(Button::SPACE), 1.0));
    input.take(&Event::Blur);
    input.sample();
    assert_eq!((input.state(Button::SPACE), input.axes()[1]), (Released, 0.0));
}

#[test]
fn the_pointer_is_in_the_picture_s_pixels_and_its_motion_adds_up_between_samples() {
    let script = "1 move 800 300\n2 move 820 300\n2 move 0 599\n2 wheel 1\n2 wheel -3\n4 quit";
    let read = |input: &mut Input| (input.pointer(), input.pointer_motion(), input.wheel());
    assert_eq!(
        samples(script, read),
        [([200, 150], [0, 0], 0), ([0, 299], [-800, 299], -240), ([0, 299], [0, 0], 0)]
    );
}

#[test]
fn text_comes_in_order_with_enter_as_13() {
    let typed =
        |input: &mut Input| String::from_iter(std::iter::from_fn(|| input.next_character()));
    assert_eq!(
        samples("1 text #é b\n1 press Backspace\n2 press Enter\n3 quit", typed),
        ["#é b\x08", "\r"]
    );
}

#[test]
fn keys_have_directinput_s_scan_codes() {
    for (name, usb_usage, code) in [
        ("Escape", 41, 0x01),
        ("Digit0", 39, 0x0b),
        ("KeyY", 28, 0x15),
        ("KeyL", 15, 0x26),
        ("Backquote", 53, 0x29),
        ("KeyM", 16, 0x32),
        ("F10", 67, 0x44),
        ("ArrowUp", 82, 0xc8),
        ("PageDown", 78, 0xd1),
        ("Delete", 76, 0xd3),
    ] {
        let button = Button::numbered(code);
        assert_eq!((Button::named(name), Button::with_usb_usage(usb_usage)), (button, button));
        assert_eq!(button.unwrap().name(), Some(name));
    }
    assert_eq!([Button::MOUSE_RIGHT.id(), Button::PAD_A.id()], [257, 264]);
    assert_eq!((Button::with_usb_usage(0), Button::numbered(392)), (None, None));
}

#[test]
fn losing_the_keyboard_queues_a_release_for_what_is_held_and_only_once() {
    let (mut queue, key) = (Queue::default(), Button::KEY_W);
    for event in [Event::Down(key), Event::Down(key), Event::Blur, Event::Up(key)] {
        queue.take(&event);
    }
    let changes: Vec<_> = std::iter::from_fn(|| Some(queue.pop()?.change)).collect();
    assert_eq!(changes, [Change::Down(key), Change::Up(key)]);
}

#[test]
fn a_script_reads_the_same_however_it_is_saved_and_a_mistake_is_named() {
    let plain: Script = "1 press KeyA\n3 quit".parse().unwrap();
    assert_eq!(
        "\u{feff}# a\r\n 3\tQUIT \r\r\n1  Press  keya # b".parse::<Script>().unwrap(),
        plain
    );
    for (line, expected) in [
        ("x quit", "\"x\" is not a number"),
        ("1 down W", "\"W\" is not a button"),
        ("1 axis 6 1", "none of"),
    ] {
        let error = format!("\n{line}").parse::<Script>().unwrap_err().to_string();
        assert!(error.starts_with("line 2") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_second_of_frames_asks_for_exactly_a_second_of_sound() {
    let mut host = Headless::new([1, 1], Box::new(Null), Script::default());
    (0..500).for_each(|_| host.begin_frame());
    let wanted = (0..60).map(|_| {
        host.begin_frame();
        // The second is a loading screen's, in the same frame.
        host.sound_wanted(22_050) + host.sound_wanted(22_050)
    });
    assert_eq!(wanted.sum::<usize>(), 22_050);
}

#[test]
fn two_taps_between_samples_are_two_fingers_although_they_have_one_number() {
    let mut input = Input::default();
    for (x, is_down) in [(1, true), (1, false), (2, true)] {
        input.take(&Event::Touch { finger: 0, at: [x, 0], is_down });
    }
    let mut sample = || {
        input.sample();
        input.fingers().iter().map(|it| (it.at[0], it.state())).collect::<Vec<_>>()
    };
    assert_eq!(sample(), [(1, Pressed), (2, Pressed)]);
    assert_eq!(sample(), [(1, Released), (2, Held)]);
    assert_eq!(sample(), [(2, Held)]);
}
