use std::string::String;
use std::vec::Vec;

use super::{arpabet, prompt, refusal, sample_lexicon};
use crate::ErrorKind;
use crate::limits::{MAX_FORMS_PER_WORD, MAX_SOUNDS_PER_WORD, MAX_WORDS};
use crate::text::{Dialect, Prompt, ScriptBuffer, TextOptions};

#[test]
fn there_is_one_word_for_each_token_as_typed() {
    let cases = [
        ("It costs $5.50.", "It costs $5.50"),
        ("a well-known fact—yes – no", "a well known fact yes no"),
        ("“Hello,” (he) 'said' … the dogs’ *bed*", "Hello he said the dogs bed"),
        ("hi👍there 👨‍👩‍👧 1️⃣ ℹ️ !!! === go", "hi there go"),
        ("yes,no and/or stop.Go so.I", "yes no and or stop Go so I"),
        ("1,000, 1,2 10:30, 5-10 -5 50%", "1,000 1 2 10:30 5 10 -5 50%"),
        ("U.S.A., e.g. Dr. Smith at 5 p.m.", "U.S.A. e.g. Dr Smith at 5 p.m."),
        ("see www.example.com/a-b.", "see www.example.com/a-b"),
        ("\u{feff}you\u{a0}&\tme\r\n2+2=4", "you & me 2 + 2 = 4"),
    ];
    for (text, expected) in cases {
        let prompt = prompt(text);
        let words: Vec<_> = prompt.words().map(|word| &text[word.span()]).collect();
        assert_eq!(words.join(" "), expected);
    }
}

#[test]
fn the_way_a_text_is_typed_changes_no_form() {
    let forms = |text| {
        let prompt = prompt(text);
        (0..prompt.words().len()).map(|at| arpabet(&prompt, at)).collect::<Vec<_>>()
    };
    let cases = [
        ("I don't know", "I don’t know|I donʼt know|I don`t know"),
        ("a well known fact", "a well-known fact|a well‑known fact|a  well known fact!"),
        ("a naive cafe", "a naïve café|a nai\u{308}ve cafe\u{301}|a na\u{ad}ive ｃａｆｅ"),
        ("fine", "ﬁne|𝐟𝐢𝐧𝐞|_fine_"),
    ];
    for (plain, typed) in cases {
        for text in typed.split('|') {
            assert_eq!(forms(text), forms(plain), "{text}");
        }
    }
}

#[test]
fn punctuation_and_line_breaks_expect_a_pause() {
    let prompt = prompt("yes, well-known — no\ngo \"home\" now.");
    let pauses: Vec<_> = prompt.script().words.iter().map(|word| word.pause_after).collect();
    assert_eq!(pauses, [true, false, true, true, false, false, true]);
}

#[test]
fn unreadable_texts_name_their_cause() {
    let long_chinese = "你好".repeat(100);
    let cases = [
        ("", "empty"),
        (" \n\u{feff}", "empty"),
        ("?! … 😀 & %", "only punctuation"),
        ("Привет", "another script"),
        ("say مرحبا", "another script"),
        (&long_chinese, "another script"),
    ];
    for (text, cause) in cases {
        let error = refusal(text, &TextOptions::default());
        assert_eq!(error.kind(), ErrorKind::BadText, "{text}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn limits_are_named() {
    assert_eq!(prompt(&"go ".repeat(MAX_WORDS)).words().len(), MAX_WORDS);
    for (text, limit) in [("go ".repeat(MAX_WORDS + 1), "2000"), ("7".repeat(90), "160")] {
        let error = refusal(&text, &TextOptions::default());
        assert_eq!(error.kind(), ErrorKind::OverLimit);
        assert!(error.message().contains(limit), "{error}");
    }
}

#[test]
fn a_fixed_buffer_holds_the_same_script_or_says_it_is_full() {
    let (lexicon, text) = (sample_lexicon(), "Close the door, Zyxwell: it costs $5");
    let mut buffer = ScriptBuffer::<8, 64, 512>::new();
    buffer.write(&lexicon, "an earlier go", Dialect::Us, &[]).unwrap();
    let (fixed, owned) = (buffer.write(&lexicon, text, Dialect::Any, &[]).unwrap(), prompt(text));
    let owned = owned.script();
    assert_eq!((fixed.words, fixed.forms, fixed.sounds), (owned.words, owned.forms, owned.sounds));
    let error =
        ScriptBuffer::<8, 64, 9>::new().write(&lexicon, text, Dialect::Any, &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
}

#[test]
fn random_texts_give_a_sound_script_or_an_error() {
    let pieces: Vec<_> = "0 1 5 12 30 99 000 2024 $ £ ¢ . . , : / - ' ’ % ° & + # @ ( | ) ½ ² é ß \
        \u{301} \u{fe0f} 😀 a I s x th am km St May the far read www com II É µ ℃"
        .split(' ')
        .chain([" "; 8])
        .collect();
    let (lexicon, mut random) = (sample_lexicon(), fastrand::Rng::with_seed(2));
    for _ in 0..1000 {
        let length = random.usize(1..9);
        let text: String = (0..length).map(|_| *random.choice(&pieces).unwrap()).collect();
        let dialect = [Dialect::Any, Dialect::Us, Dialect::Gb][random.usize(..3)];
        let prompt = match Prompt::new(&lexicon, &text, &TextOptions::default().dialect(dialect)) {
            Ok(prompt) => prompt,
            Err(error) => {
                let causes = ["empty", "only punctuation", "limit"];
                assert!(causes.iter().any(|c| error.message().contains(c)), "{text:?}: {error}");
                continue;
            }
        };
        let mut end = 0;
        for word in prompt.words() {
            assert!(word.span().start >= end && !word.text().is_empty(), "{text:?}");
            end = word.span().end;
            assert!((1..=MAX_FORMS_PER_WORD).contains(&word.sounds().len()), "{text:?}");
            for form in word.sounds() {
                assert!((1..=MAX_SOUNDS_PER_WORD).contains(&form.len()), "{text:?}");
                assert!(!form[0].after_space, "{text:?}");
            }
        }
    }
}
