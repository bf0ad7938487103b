//! What a learner is shown, in the terminal and in the page's data.

use elocute_core::audio::Recording;
use serde_json::Value;

use crate::command::{elocute, flattened, json, number, speech, write};

const LONG: &str = "The little boy walked to the market with his mother";

fn printed(said: &str, text: &str, flags: &[&str]) -> String {
    let run = elocute(&[&["score", &speech(said), "--text", text], flags].concat());
    assert_eq!(run.status, 0, "{}", run.errors);
    run.out
}

/// What is printed, and the page's data.
fn with_page(arguments: &[&str]) -> (String, Value) {
    let folder = tempfile::tempdir().unwrap();
    let page = write(folder.path(), "page.html", "");
    let printed = elocute(&[arguments, &["--html", &page]].concat()).out;
    let page = std::fs::read_to_string(&page).unwrap();
    for absent in ["@@", "http:", "https:", "src=", "innerHTML"] {
        assert!(!page.contains(absent), "{absent}");
    }
    let data = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    (printed, serde_json::from_str(data).unwrap())
}

fn assert_shows(printed: &str, parts: &[&str]) {
    for part in parts {
        assert!(printed.contains(part), "no {part:?} in\n{printed}");
    }
}

fn assert_adds_up(printed: &str) {
    let numbers = printed.split("Score ").skip(1).chain(printed.split(" cost ").skip(1));
    let points = numbers.map(|rest| rest.split_once(' ').unwrap().0.parse::<u32>().unwrap());
    assert_eq!(points.sum::<u32>(), 100, "{printed}");
}

#[test]
fn the_terminal_and_the_page_give_the_same_advice_and_account_for_every_point() {
    let arguments = ["score", &speech("I sink so"), "--text", "I think so tomorrow"];
    let (printed, data) = with_page(&arguments);
    assert_eq!(data["report"], json(&arguments));
    assert!(data["wav"].as_str().unwrap().starts_with("UklGR"), "RIFF, in base64");

    let commentary = &data["commentary"];
    let advice = &commentary["words"][1]["advice"];
    assert_shows(&printed, &[&format!("think: {}\n", advice["finding"].as_str().unwrap())]);
    let lines = [&advice["tips"], &commentary["explanation"]["costs"]];
    for line in lines.into_iter().flat_map(|list| list.as_array().unwrap()) {
        assert_shows(&printed, &[&format!("\n  {}\n", line.as_str().unwrap())]);
    }
    assert_shows(&printed, &["1 of 4 words needs work", "1 of 4 words went unheard"]);
    assert_shows(&printed, &["/θ/ in [th]ink", "prosody: tune"]);
    assert_adds_up(&printed);
}

#[test]
fn a_reading_as_good_as_its_reference_is_not_explained() {
    let printed =
        printed("We went home", "We went home", &["--reference", &speech("We went home")]);
    assert!(printed.contains("Score 100") && !printed.contains(" cost "), "{printed}");
}

#[test]
fn wrong_lost_and_added_sounds_are_marked_in_the_spelling_with_no_colour() {
    for (said, text, line) in [
        ("I sink so", "😀 I “THINK” so", "\n  [TH]INK: /θ/ sounded like /s/.\n"),
        ("The bug are gone", "The bugs are gone", "\n  bug[s]: /z/ was left out.\n"),
        ("The bugs are gone", "The bug are gone", "\n  bug[+]: /z/ was added.\n"),
    ] {
        assert_shows(&printed(said, text, &[]), &[line]);
    }
    let strictly = printed("I sink so", "I ink so", &["--strictness", "strict"]);
    assert_shows(&strictly, &["\n  [+]ink: /s/ was added.\n"]);
}

#[test]
fn the_syllable_to_stress_is_marked_in_the_passage_under_unchanged_verdicts() {
    let printed = printed(LONG, LONG, &["--say", "market=M AA0 R K IH1 T"]);
    let lines: Vec<_> = printed.lines().collect();
    assert!(!lines[0].contains(['[', '!']), "{printed}");
    assert_eq!(lines[1], "… boy walked to the mar[!ket] with his mother", "{printed}");
    assert_shows(&printed, &["\n! mar[!ket]: the stress was misplaced; make “ket” longer"]);
}

#[test]
fn extra_speech_is_marked_where_it_was_said() {
    let said = "Please bring some fresh water for these yellow flowers";
    let printed = printed(said, &said.replace("fresh ", ""), &[]);
    assert_shows(&printed, &["\nPlease bring some [+] water for these yellow …\n"]);
    assert_shows(&printed, &["\n+ extra speech before “water”"]);
}

#[test]
fn words_beyond_a_timed_reading_are_not_errors() {
    let printed = printed("I sink so", "I think so, and you do not.", &["--timed"]);
    assert!(printed.starts_with("I✓ think✗ so✓, | and you do not.\n"), "{printed}");
    assert_shows(&printed, &["1 of 3 words needs", "“so”: 4 words not reached", "words a minute"]);
    assert!(!printed.contains('∅') && !printed.contains("unheard"), "{printed}");
    assert_adds_up(&printed);
}

#[test]
fn a_timed_reading_of_something_else_still_adds_up() {
    assert_adds_up(&printed("We went home", "Fresh chips shops sixths", &["--timed"]));
}

#[test]
fn only_a_flat_voice_is_called_monotone() {
    let printed = printed(LONG, LONG, &[]);
    assert!(printed.contains("\nPace: ") && !printed.contains("Monotone"), "{printed}");

    let folder = tempfile::tempdir().unwrap();
    let wav = Recording::from_f32(&flattened(LONG, 160), 16_000, 1).unwrap().to_wav();
    let flat = elocute(&["score", &write(folder.path(), "flat.wav", wav), "--text", LONG]).out;
    assert_shows(&flat, &["\nMonotone: "]);
}

#[test]
fn the_references_pitch_lies_on_the_learners_words() {
    let (own, reference) = (speech("We um we went home"), speech("We went home"));
    let arguments = ["score", &own, "--text", "We went home", "--reference", &reference];
    let (_, data) = with_page(&arguments);
    let (pitch, words) = (&data["pitch"], data["report"]["words"].as_array().unwrap());
    let spoken = number(&words[0]["start"])..number(&words[2]["end"]);
    for voice in ["own", "reference"] {
        let frames = pitch[voice].as_array().unwrap().iter().enumerate();
        let voiced: Vec<_> = frames.filter_map(|(at, value)| Some((at, value.as_f64()?))).collect();
        let time = |frame: usize| (frame as f64 + 0.5) * number(&pitch["frame_seconds"]);
        assert!(voiced.len() > 15 && voiced.iter().all(|&(at, _)| spoken.contains(&time(at))));
        assert!(voiced.iter().any(|one| one.1 > 0.0) && voiced.iter().any(|one| one.1 < 0.0));
    }

    let (_, data) = with_page(&[&arguments[..5], &[&speech("A red car")]].concat());
    assert_eq!(data["pitch"]["reference"], Value::Array(Vec::new()), "a weak reference");
}
