//! The whole suite, small, on speech and the built-in recogniser.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::work_dir::{WorkDir, assert_says};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SEEDS: [&str; 4] =
    ["the-little-boy-walked", "we-went-home", "close-the-door", "a-close-friend"];

fn work_dir() -> WorkDir {
    let work_dir = WorkDir::new();
    for name in SEEDS {
        work_dir.write(
            &format!("in/{name}.ogg"),
            fs::read(format!("{ROOT}/tests/audio/speech/{name}.ogg")).unwrap(),
        );
        work_dir.write(&format!("in/{name}.txt"), name.replace('-', " "));
    }
    work_dir
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The sum of a field over the three kinds of noise at one SNR.
fn at_snr(attribute: &Value, snr: f64, field: &str) -> f64 {
    let levels = list(&attribute["levels"]).filter(|level| level["level"] == snr);
    levels.map(|level| number(&level[field])).sum()
}

#[test]
fn from_reviews_to_a_report() {
    let work_dir = work_dir();
    work_dir.write("reviews.csv", fs::read(format!("{ROOT}/probe/samples/reviews.csv")).unwrap());
    let options = "--max-seeds 3 --clips 1 --breaking-seeds 0 --random-draws 1";
    let summary =
        &work_dir.json(&format!("probe in --reviews reviews.csv --out out {options}"))["summary"];
    work_dir.run(0, "reviews reviews.csv --out plan.json");
    assert_eq!(
        summary["plan"],
        serde_json::from_str::<Value>(&work_dir.read("plan.json")).unwrap()
    );

    let system = &summary["systems"][0];
    let names: Vec<_> =
        list(&system["attributes"]).map(|one| one["name"].as_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "volume pitch speed noise length reverb telephone clipping packet_loss"
    );
    assert!(list(&system["pairs"]).any(|pair| number(&pair["weight"]) > 0.0));
    assert_eq!(list(&system["control"]["draws"]).count(), 1);
    assert!(number(&system["overall"]["failure_rate"]) < 60.0, "the default ranges are mild");

    let analysed = work_dir.json("wer out/results.jsonl --by condition");
    let slices: BTreeSet<_> = list(&analysed["slices"][0]["values"])
        .map(|s| format!("{} {}", s["value"], s["wer"]))
        .collect();
    let results = list(&system["attributes"]).chain(list(&system["pairs"]));
    let probed = results.map(|one| format!("{} {}", one["name"], one["wer"]));
    assert_eq!(slices, probed.chain(["\"clean\" 0.0".into()]).collect());
    assert_says(
        &work_dir.read("out/report.html"),
        &format!("<h1>{}</h1>", summary["headline"].as_str().unwrap()),
    );
}

#[test]
fn more_noise_gives_more_errors_and_lower_scores() {
    let work_dir = work_dir();
    work_dir.write(
        "plan.json",
        r#"{"attributes": "noise", "ranges": {"noise": [-20, 30]}, "search": {"noise": [-20, 36]}}"#,
    );
    let options = "--max-seeds 3 --clips 18 --breaking-seeds 1 --scorer";
    let summary =
        &work_dir.json(&format!("probe in --plan plan.json --out out {options}"))["summary"];
    let (system, scored) = (&summary["systems"][0], &summary["scorer"]["attributes"][0]);
    let noise = &system["attributes"][0];
    assert!(at_snr(noise, -10.0, "wer") > at_snr(noise, 0.0, "wer"), "{noise}");
    assert!(at_snr(noise, 0.0, "wer") > at_snr(noise, 30.0, "wer"), "{noise}");
    assert!(
        at_snr(scored, -10.0, "score_change") < at_snr(scored, 30.0, "score_change"),
        "{scored}"
    );
    assert!(at_snr(scored, -10.0, "false_flags") > at_snr(scored, 30.0, "false_flags"), "{scored}");

    // One step of the search, or more where a test clip with another draw of noise failed sooner.
    let seed = &system["breaking_points"][0]["seeds"][0];
    assert!((2.0..=10.0).contains(&(number(&seed["held"]) - number(&seed["broke"]))), "{seed}");
    assert_says(&work_dir.run(0, "probe --gate out").0, "Worse: 0. Better: 0.");
}
