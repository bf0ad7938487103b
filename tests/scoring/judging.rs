//! Right sounds pass and wrong ones do not, however the text is read.

use serde_json::json;

use crate::command::*;

const TEN_WORDS: &str = "The little boy walked to the market with his mother";

#[test]
fn the_readmes_first_command_says_what_to_fix() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/think.wav");
    let run = elocute(&["score", sample, "--text", "I think the weather is very nice today."]);
    assert_eq!(run.status, 0);
    assert!(
        run.out.starts_with("I✓ think✗ the✓ weather✓ is✓ very✓ nice✓ today✓.\n"),
        "{}",
        run.out
    );
    assert!(run.out.contains("think: expected /θɪŋk/, heard /sɪŋk/\n"));
    assert!(run.out.contains("tongue") && !run.out.contains('\x1b'));
}

#[test]
fn right_readings_are_all_correct() {
    for (said, text) in [
        ("I think so", "I think so 👍"),
        ("the bugs are gone", "The bugs—are gone!"),
        (TEN_WORDS, TEN_WORDS),
        ("close the door", "close the door"),
        ("a close friend", "a close friend"),
        ("it costs five dollars and fifty cents", "It costs $5.50"),
        ("it costs five fifty", "It costs $5.50"),
        ("in nineteen ninety-nine", "in 1999"),
        ("a tomato and some water gb", "a tomato and some water"),
        ("a tomato and some water us", "a tomato and some water"),
        ("either schedule is fine us", "either schedule is fine"),
    ] {
        let report = score(said, text);
        assert!(verdicts(&report).chars().all(|verdict| verdict == 'c'), "{said}: {report}");
        assert!(number(&report["score"]) > 75.0, "{said}: {}", report["score"]);
    }
}

#[test]
fn the_british_either_is_correct() {
    // This voice's /ʃ/ in "schedule" is heard as /s/: a weakness that the model card names.
    assert!(
        verdicts(&score("either schedule is fine gb", "either schedule is fine")).starts_with('c')
    );
}

#[test]
fn a_wrong_sound_is_named_and_nothing_else_is_blamed() {
    let report = score("I sink so", "I think so");
    assert_eq!(verdicts(&report), "cfc");
    let (word, phones) = (&report["words"][1], &report["words"][1]["phones"]);
    assert_eq!(
        [&word["span"], &word["expected"], &word["heard"]],
        [&json!([2, 7]), &json!("θɪŋk"), &json!("sɪŋk")]
    );
    assert_eq!(
        json!(each(phones, "error").collect::<Vec<_>>()),
        json!(["substitution", null, null, null])
    );
    assert_eq!(phones[0]["candidates"][0]["phone"], "s");
    let accuracies: Vec<_> = each(phones, "accuracy").map(number).collect();
    assert!(accuracies[0] < 40.0 && accuracies[1..].iter().all(|&a| a > 70.0), "{accuracies:?}");
    let credit = (1.0 + 4.0 / 4.0 + 2.0) / 7.0;
    assert!((number(&report["word_credit"]) - credit).abs() < 1e-4);
    assert!(
        (number(&report["score"]) - number(&report["sentence_estimate"]) * credit).abs() < 0.06
    );
}

#[test]
fn a_dropped_or_added_ending_is_flagged() {
    let report = score("the bug are gone", "the bugs are gone");
    assert_eq!(verdicts(&report), "cfcc");
    let last = &report["words"][1]["phones"][3];
    assert_eq!(
        json!([last["expected"], last["error"], last["heard"], last["start"]]),
        json!(["z", "deletion", null, null])
    );

    let report = score("the bugs are gone", "the bug are gone");
    assert_eq!(verdicts(&report), "cfcc");
    let (word, extra) = (&report["words"][1], &report["words"][1]["insertions"][0]);
    assert_eq!([&extra["heard"], &word["fault"]], ["z", "sounds"]);
    assert!(extra["tip"].is_string() && number(&word["accuracy"]) < 80.0, "{word}");
}

#[test]
fn another_word_or_sentence_earns_nothing() {
    let report = score("a blue car", "a red car");
    let word = &report["words"][1];
    assert_eq!(verdicts(&report), "cfc");
    assert_eq!([&word["fault"], &word["heard_word"]], ["other_word", "blue"]);
    assert!(each(&word["phones"], "tip").all(|tip| tip.is_null()), "{word}");
    let other = score("Please bring some fresh water for these yellow flowers", TEN_WORDS);
    assert!(number(&other["score"]) < 15.0, "{other}");
}

#[test]
fn speech_that_is_mostly_not_the_text_is_pointed_out() {
    assert_eq!(warnings(&score(TEN_WORDS, "little boy")), ["extra_speech"]);
}

#[test]
fn of_a_text_read_twice_one_reading_is_judged() {
    let once = samples(TEN_WORDS);
    let twice = score_samples(&once.repeat(2), TEN_WORDS);
    let (start, end) = (number(&twice["words"][0]["start"]), number(&twice["words"][9]["end"]));
    assert!(end - start < once.len() as f64 / 16_000.0, "{start} to {end}");
    let score = number(&score_samples(&once, TEN_WORDS)["score"]);
    assert!((number(&twice["score"]) - score).abs() < 5.0, "{twice}");
}

#[test]
fn a_moment_of_silence_at_the_start_hardly_moves_a_score() {
    let said = samples("I sink so");
    let scores = [0, 53, 160, 251].map(|lead| {
        number(&score_samples(&[vec![0.0; lead], said.clone()].concat(), "I think so")["score"])
    });
    assert!(scores.iter().all(|score| (score - scores[0]).abs() < 2.0), "{scores:?}");
}

#[test]
fn accuracy_does_not_move_with_strictness() {
    let accuracies = |level| {
        let clip = speech("I sink so");
        let report = json(&["score", &clip, "--text", "I think so", "--strictness", level]);
        each(&report["words"], "accuracy").map(number).collect::<Vec<_>>()
    };
    assert_eq!(
        [accuracies("lenient"), accuracies("strict")],
        [accuracies("normal"), accuracies("normal")]
    );
}

#[test]
fn stopping_early_omits_the_rest() {
    let report = score("The little boy walked", TEN_WORDS);
    assert_eq!(verdicts(&report), "ccccoooooo");
    assert_eq!(report["aspects"]["completeness"], 40.0);
    assert!((0.33..0.47).contains(&number(&report["word_credit"])));
    assert!(report["words"][9]["start"].is_null());

    let long_text = format!(
        "{TEN_WORDS} {}",
        "and saw many other people there who were buying food ".repeat(19)
    );
    assert_eq!(
        verdicts(&score("The little boy walked", &long_text)),
        format!("cccc{}", "o".repeat(196))
    );
}

#[test]
fn a_filler_and_a_repeat_are_extras() {
    let report = score("we um we went home", "we went home");
    assert_eq!(verdicts(&report), "ccc");
    assert!(!report["extras"].as_array().unwrap().is_empty());
}

#[test]
fn a_passage_of_many_windows_keeps_its_place_and_shows_its_pauses() {
    let flowers = "Please bring some fresh water for these yellow flowers";
    let round = [samples(TEN_WORDS), vec![0.0; 16_000], samples(flowers)].concat();
    let report = score_samples(&round.repeat(7), &format!("{TEN_WORDS} {flowers}. ").repeat(7));
    assert!(verdicts(&report).matches('c').count() >= 131, "{}", verdicts(&report));
    let pauses: Vec<_> = each(&report["pauses"], "before_word").map(number).collect();
    assert_eq!(pauses, [10.0, 29.0, 48.0, 67.0, 86.0, 105.0, 124.0]);
}

#[test]
fn a_dialect_or_an_override_narrows_what_is_accepted() {
    let (clip, text) = (speech("a tomato and some water gb"), "a tomato and some water");
    let with =
        |flags: &[&str]| verdicts(&json(&[&["score", &clip, "--text", text], flags].concat()));
    assert_eq!(with(&["--dialect", "gb"]), "ccccc");
    assert_eq!(&with(&["--dialect", "us"])[1..2], "f");
    assert_eq!(&with(&["--say", "tomato=T AH0 M EY1 T OW0"])[1..2], "f");
}

#[test]
fn a_pronunciation_for_a_word_that_the_text_lacks_is_pointed_out() {
    let errors = |say| elocute(&["pronounce", "Call Zyxwell", "--say", say]).errors;
    assert!(errors("Zixwell=Z AY1 K S").contains("changes nothing for \"Zixwell\""));
    assert_eq!(errors("zyxwell=Z AY1 K S"), "");
    assert_eq!(elocute(&["pronounce", "cat", "--say", "cat=kæt"]).errors, "");
}

#[test]
fn phones_and_pronounce_show_each_half_alone() {
    let heard = json(&["phones", &speech("I sink so")]);
    let symbols: String =
        each(&heard["phones"], "phone").map(|phone| phone.as_str().unwrap()).collect();
    assert_eq!((symbols.as_str(), &heard["schema"]), ("aɪsɪŋksoʊ", &json!(1)));
    assert!(each(&heard["phones"], "start").map(number).is_sorted());

    let words = &json(&["pronounce", "think, Zyxwell"])["words"];
    assert_eq!(
        json!([words[0]["forms"][0], words[0]["guessed"], words[1]["guessed"]]),
        json!(["θɪŋk", false, true])
    );
}

#[test]
fn a_text_with_nothing_to_say_is_refused() {
    for text in ["", "?!", "Привет"] {
        assert_refused(&["score", &speech("I think so"), "--text", text], &["error"]);
    }
    assert_refused(&["pronounce", &"word ".repeat(2_001)], &["2000"]);
    assert_eq!(elocute(&["score", &speech("I think so")]).status, 2);
}
