import Elocute
import Foundation
import XCTest

/// Finds each of the JSON's fields by reflection, so it fails when the engine gains one that Swift
/// lacks. The library writes the JSON by another path than its structs.
final class ReportTests: XCTestCase {
    func testTheFieldsHoldWhatTheJSONHolds() async throws {
        let sentence = try Fixtures.sentenceSamples()
        let samples =
            sentence + Fixtures.silence(seconds: 1) + (try Fixtures.wordSamples()) + sentence
        let text = "I think the weather is very low today I think the weather is Zyxwell very nice"
        let report = try await Fixtures.engine().score(
            .pcm(samples.map { $0 / 100 }, rate: Fixtures.rate), text: text,
            options: Options(reference: .score(90)))
        XCTAssertEqual(Set(report.words.map(\.verdict)), [.correct, .flagged, .omitted])
        XCTAssertFalse(report.extras.isEmpty || report.warnings.isEmpty)
        try assertHoldsItsJSON(report)
    }

    func testAPauseNamesTheWordThatFollows() async throws {
        let word = try Fixtures.wordSamples()
        let audio = Audio.pcm(word + Fixtures.silence(seconds: 1) + word, rate: Fixtures.rate)
        let report = try await Fixtures.engine().score(audio, text: "seashore seashore")
        XCTAssertEqual(report.pauses.map(\.beforeWord), [1])
        try assertHoldsItsJSON(report)
    }

    func testALearnersProgressHoldsWhatItsJSONHolds() async throws {
        let audio = Audio.file(Fixtures.url("samples/think.wav"))
        let report = try await Fixtures.engine().score(audio, text: Fixtures.sentence)
        let progress = try await LearnerProgress(results: Array(repeating: report.json, count: 20))
        XCTAssertNotNil(progress.practice.first?.pairs.first)
        let json = try JSONSerialization.jsonObject(with: Data(progress.json.utf8))
        assertSame(progress, json, at: "progress")
    }

    private func assertHoldsItsJSON(_ report: Report) throws {
        let json = try JSONSerialization.jsonObject(with: Data(report.json.utf8))
        assertSame(report, json, at: "report")
    }

    private func assertSame(_ wrapped: Any, _ json: Any, at path: String) {
        guard let typed = unwrapped(wrapped) else { return XCTAssert(json is NSNull, path) }
        if let fields = json as? [String: Any] {
            for (key, value) in fields { assertField(key, of: typed, is: value, at: path) }
        } else if let items = json as? [Any], let own = typed as? [Any] {
            XCTAssertEqual(own.count, items.count, path)
            for (one, item) in zip(own, items) { assertSame(one, item, at: path) }
        } else if let code = typed as? any LibraryCode, let name = json as? String {
            XCTAssertEqual(plain("\(code)"), name == "none" ? "unstressed" : plain(name), path)
        } else if let code = typed as? any RawRepresentable<String> {
            XCTAssertEqual(code.rawValue, json as? String, path)
        } else if let range = typed as? Range<String.Index> {
            // The texts here are ASCII, so any that is long enough gives the offsets.
            let ruler = String(repeating: " ", count: 200)
            let ends = [range.lowerBound, range.upperBound].map { $0.utf16Offset(in: ruler) }
            XCTAssertEqual(ends, json as? [Int], path)
        } else if let text = typed as? String {
            XCTAssertEqual(text, json as? String, path)
        } else if let flag = typed as? Bool, type(of: typed) == Bool.self {
            XCTAssertEqual(flag, json as? Bool, path)
        } else if let number = Double("\(typed)"), let other = json as? NSNumber {
            XCTAssertEqual(number, other.doubleValue, accuracy: 0.0001, path)
        } else {
            XCTFail("\(path): \(typed) against \(json)")
        }
    }

    private func assertField(_ key: String, of owner: Any, is json: Any, at path: String) {
        let renamed = [
            "start": "time", "end": "time", "snr_db": "snr", "span": "range",
            "span_utf16": "range", "letters_utf16": "letters",
        ]
        let names = ["", "is", "has"].map { $0 + plain(renamed[key] ?? key) }
        let properties = Mirror(reflecting: owner).children
        if let value = properties.first(where: { names.contains(plain($0.label ?? "")) })?.value {
            let time = value as? Range<TimeInterval>
            let bound = key == "start" ? time?.lowerBound : time?.upperBound
            assertSame(time == nil ? value : bound as Any, json, at: "\(path).\(key)")
        } else if json is [String: Any] {
            // A group's fields are properties of what holds it.
            assertSame(owner, json, at: path)
        } else if let sound = properties.first(where: { $0.label == "sound" })?.value {
            // The JSON has a sound's names beside its other fields.
            assertField(key, of: sound, is: json, at: path)
        } else if key != "schema" {
            XCTFail("\(path) lacks `\(key)`")
        }
    }

    private func unwrapped(_ value: Any) -> Any? {
        let mirror = Mirror(reflecting: value)
        return mirror.displayStyle == .optional ? mirror.children.first?.value : value
    }

    private func plain(_ name: String) -> String { name.lowercased().filter { $0 != "_" } }
}
