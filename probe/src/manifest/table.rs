//! CSV and TSV, as programs and spreadsheets write them.

use super::columns::folded_name;
use super::write::without_formula_guard;
use super::{Format, Manifest, REMARKS, Role};
use crate::error::{counted, quoted};
use crate::files::TextFile;
use crate::{Error, Result};

const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
/// The header may stand below a title, but not further down than this.
const HEADER_WITHIN: usize = 30;

struct Header {
    line: usize,
    separator: char,
    names: Vec<String>,
    known_names: usize,
}

struct Line {
    number: usize,
    cells: Vec<String>,
}

pub(super) fn has_header(file: &TextFile) -> bool {
    find_header(file).is_some_and(|header| header.known_names >= 2)
}

pub(super) fn read(file: &TextFile) -> Result<Manifest> {
    let Some(header) = find_header(file) else {
        let cause = if file.text.trim().is_empty() {
            "the file is empty"
        } else {
            "expected JSON Lines, or a table with a header such as id,text,prediction. \
             Plain transcripts go in --ref and --hyp"
        };
        return Err(Error::in_file(&file.path, cause));
    };
    let mut manifest = Manifest::for_file(file, &[]);
    manifest.format = if header.separator == '\t' { Format::Tsv } else { Format::Csv };
    let mut lines = split(file, &header)?.into_iter();
    let names = lines.next().map(|line| line.cells).unwrap_or_default();
    let kept = named_columns(file, &header, &names, lines.as_slice(), &mut manifest.columns)?;
    let above = file.filled_lines().map(|line| line.0).take_while(|&line| line < header.line);
    let mut skipped: Vec<_> = above.collect();
    let text = Role::Text.find(&names);
    let last = lines.as_slice().last().map(|line| line.number);
    for Line { number, mut cells } in lines {
        let is_total = || {
            let label = cells.iter().find(|cell| !cell.is_empty()).map(|cell| folded_name(cell));
            let has_no_text = |text| cells.get(text).is_none_or(String::is_empty);
            label.is_some_and(|label| label == "total") && text.is_some_and(has_no_text)
        };
        let is_remark = REMARKS.iter().any(|mark| cells[0].starts_with(mark))
            && cells[1..].iter().all(String::is_empty);
        if is_remark || cells == names || (Some(number) == last && is_total()) {
            skipped.push(number);
            continue;
        }
        // Its last columns are mostly empty, and editors trim the tabs.
        if header.is_common_voice()
            && text.is_some_and(|text| (text + 1..names.len()).contains(&cells.len()))
        {
            cells.resize(names.len(), String::new());
        }
        let overflows = cells.iter().skip(names.len()).any(|cell| !cell.is_empty());
        if overflows || kept.last().is_some_and(|&last| last >= cells.len()) {
            let advice = match (overflows, header.is_common_voice()) {
                (false, _) => "",
                (true, false) => "; put quotes round text that holds the separator",
                (true, true) => "; a Common Voice sentence cannot hold a tab",
            };
            let (found, width) = (counted(cells.len(), "cell"), names.len());
            return Err(
                file.error(number, format!("found {found} where the header has {width}{advice}"))
            );
        }
        let cell =
            |&column: &usize| without_formula_guard(std::mem::take(&mut cells[column])).into();
        manifest.push(number, kept.iter().map(cell).collect());
    }
    if header.is_common_voice() {
        adopt_common_voice(&mut manifest);
    }
    manifest.warn_of_skipped(&skipped);
    Ok(manifest)
}

/// The line and separator that give the most names we know; failing that, the first that splits.
fn find_header(file: &TextFile) -> Option<Header> {
    let readings = file.filled_lines().take(HEADER_WITHIN).flat_map(|(line, text)| {
        SEPARATORS.map(|separator| {
            let names: Vec<_> = text.split(separator).take(200).map(folded_name).collect();
            let known_names = Role::ALL.iter().filter(|role| role.find(&names).is_some()).count();
            Header { line, separator, names, known_names }
        })
    });
    let is_table = file.has_extension(&["csv", "tsv"]);
    readings
        .filter(|header| header.known_names > 0 || (is_table && header.names.len() > 1))
        .max_by_key(|header| {
            (header.known_names, std::cmp::Reverse(header.line), header.names.len())
        })
}

impl Header {
    fn is_common_voice(&self) -> bool {
        let has = |name: &str| self.names.iter().any(|known| known == name);
        self.separator == '\t' && has("path") && has("sentence")
    }
}

/// Fills in `columns`, and returns their places. A column with no name is kept if it has values.
fn named_columns(
    file: &TextFile,
    header: &Header,
    names: &[String],
    lines: &[Line],
    columns: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let mut kept = Vec::new();
    for (place, name) in names.iter().enumerate() {
        let is_used = |line: &Line| line.cells.get(place).is_some_and(|cell| !cell.is_empty());
        if columns.contains(name) {
            return Err(file.error(header.line, format!("two columns are named {}", quoted(name))));
        } else if !name.is_empty() {
            columns.push(without_formula_guard(name.clone()));
        } else if lines.iter().any(is_used) {
            columns.push(format!("column {}", place + 1));
        } else {
            continue;
        }
        kept.push(place);
    }
    Ok(kept)
}

/// The header and the rows below it that hold something, with their cells trimmed.
fn split(file: &TextFile, header: &Header) -> Result<Vec<Line>> {
    let start = file.text.split_inclusive('\n').take(header.line - 1).map(str::len).sum();
    let body = &file.text[start..];
    let lines = if header.separator == '\t' { split_at_tabs(body, header) } else { None };
    let mut lines = lines.map_or_else(|| split_with_quotes(file, body, header), Ok)?;
    lines.retain(|line| line.cells.iter().any(|cell| !cell.is_empty()));
    Ok(lines)
}

/// Most TSV has no quoting, and a sentence there may open a quote that it never closes.
/// Gives nothing if quotes do hold a tab or a line end.
fn split_at_tabs(body: &str, header: &Header) -> Option<Vec<Line>> {
    let split = |(number, line): (usize, &str)| Line {
        number,
        cells: line.split('\t').map(|cell| cell.trim().to_owned()).collect(),
    };
    let mut lines: Vec<_> = (header.line..).zip(body.lines()).map(split).collect();
    let with_quotes =
        || lines.iter().flat_map(|line| &line.cells).filter(|cell| cell.contains('"'));
    let header_is_quoted = body.starts_with('"');
    if header.is_common_voice() && !header_is_quoted {
        return Some(lines);
    }
    if with_quotes().all(|cell| unquoted(cell).is_some()) {
        for cell in lines.iter_mut().flat_map(|line| &mut line.cells) {
            *cell = unquoted(cell).unwrap_or_else(|| std::mem::take(cell));
        }
        return Some(lines);
    }
    let fits = |line: &Line| line.cells.len() == lines[0].cells.len() || line.cells == [""];
    lines.iter().all(fits).then_some(lines)
}

fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\"\"", "").contains('"'))
        .then(|| inside.replace("\"\"", "\"").trim().to_owned())
}

fn split_with_quotes(file: &TextFile, body: &str, header: &Header) -> Result<Vec<Line>> {
    let spaced = format!("{} ", header.separator);
    let tightened;
    // Someone who types a space after each separator types one before a quote as well.
    let body = if body.lines().next().is_some_and(|names| names.contains(&spaced)) {
        tightened = without_spaces_before_quotes(body, header.separator);
        &tightened
    } else {
        body
    };
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(header.separator as u8);
    let mut reader = builder.from_reader(body.as_bytes());
    let (mut lines, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, header.line);
    while reader.read_record(&mut record).map_err(|cause| file.error(line, cause))? {
        let end = reader.position().byte() as usize;
        let typed = body.get(start..end).unwrap_or_default();
        let number = line + typed.len() - typed.trim_start_matches('\n').len();
        // The parser forgives a quote left open, and takes the rows below for its text.
        let runs_on = |cell: &str| {
            cell.contains('\n') && !typed.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        };
        if record.iter().any(runs_on) {
            return Err(file.error(number, "a quote opens here and is never closed"));
        }
        lines.push(Line {
            number,
            cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
        });
        (start, line) = (end, line + typed.matches('\n').count());
    }
    Ok(lines)
}

fn without_spaces_before_quotes(body: &str, separator: char) -> String {
    let pieces = body.split('"').enumerate().map(|(index, piece)| {
        let tight = piece.trim_end_matches(' ');
        if index % 2 == 0 && tight.ends_with(separator) { tight } else { piece }
    });
    pieces.collect::<Vec<_>>().join("\"")
}

/// Gives Common Voice's columns the usual names, and finds its clips.
fn adopt_common_voice(manifest: &mut Manifest) {
    for role in [Role::Audio, Role::Text, Role::Speaker, Role::Accent] {
        if let Some(column) = manifest.column_for(role) {
            manifest.columns[column] = role.name().to_owned();
        }
    }
    if manifest.audio_folder.join("clips").is_dir() {
        manifest.audio_folder.push("clips");
    }
}
