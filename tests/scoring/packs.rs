//! Packs around other models.

use crate::batches::graded_corpus;
use crate::command::*;

const TOY_MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/own_model/model.onnx");
const TOY_LABELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/own_model/vocab.json");

#[test]
fn the_extracted_model_scores_with_maps_fitted_to_a_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = graded_corpus(folder.path());
    let [onnx, rest, pack] =
        ["acoustic.onnx", "scoring.pack", "own.pack"].map(|name| format!("{corpus}/{name}"));
    assert_eq!(elocute(&["pack", "--extract", corpus]).status, 0);
    let making = [
        "pack", "--onnx", &onnx, "--input", "log-mel", "--corpus", corpus, "--name", "own",
        "--out", &pack,
    ];
    assert_eq!(elocute(&making).errors, "");

    let clip = speech("I sink so");
    let report = json(&[
        "score",
        &clip,
        "--text",
        "I think so",
        "--model",
        &pack,
        "--strictness",
        "lenient",
    ]);
    assert_eq!([&report["pack"], &report["words"][1]["heard"]], ["own", "sɪŋk"]);
    let [wrong, right] = [0, 1].map(|at| number(&report["words"][1]["phones"][at]["accuracy"]));
    assert!(wrong < 50.0 && right > 80.0, "{wrong}, {right}");
    assert_refused(
        &["score", &clip, "--text", "I think so", "--model", &rest],
        &["no acoustic model"],
    );
}

#[test]
fn a_waveform_model_with_its_own_labels_and_frame_rate_is_packed() {
    let folder = tempfile::tempdir().unwrap();
    let pack = format!("{}/toy.pack", folder.path().display());
    let making = ["pack", "--onnx", TOY_MODEL, "--input", "waveform", "--out", &pack];
    assert_refused(&making, &["labels"]);
    assert!(!std::path::Path::new(&pack).exists());
    let run = elocute(&[&making[..], &["--labels", TOY_LABELS]].concat());
    assert!(run.status == 0 && run.errors.contains("no /ʒ/"), "{}", run.errors);

    let report = json(&["score", &speech("I think so"), "--text", "I think so", "--model", &pack]);
    assert_eq!([&report["pack"], &report["status"]], ["custom", "scored"]);
    assert!(number(&report["score"]) < 15.0, "an untrained model hears nothing right");
}

/// The figures are those of the release that shipped it.
#[test]
fn a_pack_of_format_1_scores_as_it_always_did() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/model/released/en-1.pack");
    for (said, text, wanted, score) in [
        ("I sink so", "I think so", "cfc", 50.3),
        ("the bugs are gone", "the bug are gone", "cfcc", 69.0),
        ("a blue car", "a red car", "cfc", 17.8),
        ("we um we went home", "we went home", "ccc", 81.1),
    ] {
        let report = json(&["score", &speech(said), "--text", text, "--model", pack]);
        assert_eq!(verdicts(&report), wanted);
        assert!((number(&report["score"]) - score).abs() < 1.0, "{said}: {}", report["score"]);
    }
}

#[test]
fn a_file_that_is_no_pack_is_named() {
    assert_refused(
        &["pronounce", "hello", "--model", TOY_LABELS],
        &["vocab.json", "not an Elocute pack"],
    );
}
