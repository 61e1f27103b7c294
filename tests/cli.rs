//! The command line, run as people run it.

use serde_json::Value;
use std::process::{Command, Output};

fn kfold_lab(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kfold-lab")).args(arguments).output().unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn json_is_a_result() {
    let output = kfold_lab(&["run", "?LEARNER=knn&amp;trials=2e3&sweep=t&utm=x", "--json"]);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["format"], &result["trials"]), (&1.into(), &2000.into()));
    assert_eq!(result["version"], env!("CARGO_PKG_VERSION"));
    assert!(result["estimates"]["ratio"]["se"].as_f64().unwrap() > 0.0);
    let own_point = result["points"].as_array().unwrap().iter().find(|point| point["x"] == 3.0).unwrap();
    assert_eq!(own_point["estimates"], result["estimates"]);
    let notices = text(output.stderr);
    assert!(notices.lines().count() == 1 && notices.contains("“utm”"), "{notices}");

    let again = kfold_lab(&["run", result["scenario"].as_str().unwrap(), "--json", "--threads", "3"]);
    assert_eq!(serde_json::from_slice::<Value>(&again.stdout).unwrap(), result);
}

#[test]
fn the_table_has_errors_and_reasons() {
    assert!(
        text(kfold_lab(&["run", "trials=500"]).stdout)
            .lines()
            .any(|line| line.starts_with("ratio") && line.contains('±'))
    );
    let table = text(kfold_lab(&["run", "learner=erm&grid=2&noise=0&n=100&trials=50"]).stdout);
    assert!(table.contains("undefined") && !table.contains("NaN"), "{table}");
}

#[test]
fn a_sweep_marks_doubtful_points_and_names_impossible_ones() {
    let output = kfold_lab(&["run", "learner=knn&t=15&sweep=n&trials=10&page=lesson"]);
    let (table, notices) = (text(output.stdout), text(output.stderr));
    assert!(table.contains("*  ") && table.contains("\n* "), "{table}");
    assert!(
        notices.contains("n=1") && notices.contains("t must be") && notices.contains("page=lesson"),
        "{notices}"
    );
}

#[test]
fn bad_input_exits_with_status_2_and_a_message() {
    for (arguments, message) in [
        (&["run", "k=1"][..], "k must be"),
        (&["run", "k=5", "--threads", "0"], "--threads"),
        (&["run", "", "--data", "no such file.csv"], "no such file.csv"),
        (&["plot", "", "--figure", "pie", "-o", "never.svg"], "histograms"),
        (&["plot", "", "-o", "never.png"], ".svg"),
        (&["plot", "", "-o", "-"], ".svg"),
        (&["plot", "trials=1e10", "-o", "no such folder/never.svg"], "folder does not exist"),
    ] {
        let output = kfold_lab(arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(output.stdout.is_empty() && text(output.stderr).contains(message), "{arguments:?}");
    }
}

#[test]
fn a_plot_is_captioned_with_its_scenario() {
    let path = format!("{}/histograms.svg", env!("CARGO_TARGET_TMPDIR"));
    assert!(
        kfold_lab(&["plot", "trials=500&seed=42", "--figure", "histograms", "-o", &path]).status.success()
    );
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("seed=42") && svg.contains("<polygon"));
}

#[test]
fn check_gives_every_file_a_verdict_and_passes_only_a_confirmed_class() {
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tables/clinic.csv");
    let save = |name: &str, bytes: &[u8]| {
        let path = format!("{}/{name}.json", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, bytes).unwrap();
        path
    };
    let result = text(kfold_lab(&["run", "learner=knn&trials=40", "--json"]).stdout);
    // Windows PowerShell saves a command's output as UTF-16.
    let wide: Vec<u8> = format!("\u{feff}{result}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let honest = save("honest", &wide);
    let forged = save("forged", result.replace("seed=1", "seed=2").as_bytes());
    let own = save("own", &kfold_lab(&["run", "k=2&n=9&trials=5", "--data", table, "--json"]).stdout);

    let output = kfold_lab(&["check", &honest, &forged, &own, "absent.json"]);
    assert_eq!(output.status.code(), Some(1));
    let lines = text(output.stdout);
    let verdicts: Vec<_> = lines.lines().map(|line| line.split_once(".json: ").unwrap().1).collect();
    let verdicts: Vec<_> = verdicts.iter().map(|line| line.split_once('.').unwrap().0).collect();
    assert_eq!(verdicts, ["confirmed", "contradicted", "not checked", "not checked"], "{lines}");
    assert_eq!(kfold_lab(&["check", &honest, &own, "--data", table]).status.code(), Some(0));
    assert_eq!(kfold_lab(&["check", &own, "--data", "absent.csv"]).status.code(), Some(2));
}

#[test]
fn check_fails_files_that_are_not_the_homework_and_writes_a_row_for_each() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("class");
    std::fs::create_dir_all(folder.join("late")).unwrap();
    let class = [
        ("=1+1.json", "k=4&trials=20&seed=2", "confirmed"),
        ("a.json", "k=4&trials=30&seed=3", "confirmed"),
        ("b.json", "k=5&trials=20&seed=4", "failed"),
        ("c.json", "k=4&trials=19&seed=5", "failed"),
        ("d.json", "k=4&trials=20&seed=6", "failed"),
        ("late/e.json", "k=4&trials=20&seed=6", "failed"),
    ];
    for (name, keys, _) in class {
        let result = kfold_lab(&["run", &format!("learner=knn&n=3&{keys}"), "--json"]).stdout;
        std::fs::write(folder.join(name), result).unwrap();
    }
    let check = |more: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kfold-lab"));
        command
            .args(["check", "=1+1.json", "."])
            .args(more)
            .current_dir(&folder)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(check(&[]), Some(0));
    assert_eq!(check(&["--expect", "lerner=knn"]), Some(2));
    assert_eq!(check(&["--csv", "a.json"]), Some(2));
    let link = "https://example.org/#trials=20&K=4&n=3&learner=knn&seed=9&theme=dark";
    assert_eq!(check(&["--expect", link, "--csv", "marks.csv"]), Some(1));
    let rows = csv::Reader::from_path(folder.join("marks.csv")).unwrap().into_records();
    let rows: Vec<_> = rows.map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| &row[1]).collect::<Vec<_>>(), class.map(|file| file.2));
    assert_eq!([&rows[0][0], &rows[3][3], &rows[3][5]], ["'=1+1.json", "5", "19"]);
    assert!(rows[2][2].contains("k=5") && rows[4][2].contains("e.json") && rows[5][2].contains("d.json"));
}

#[test]
fn a_table_gets_its_report_and_its_saved_result_is_checked() {
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tables/visits.csv");
    let [csv, json] = ["csv", "json"].map(|kind| format!("{}/visits.{kind}", env!("CARGO_TARGET_TMPDIR")));
    let run = ["run", "lab=evaluate&trees=5", "--data", table];
    let report = text(kfold_lab(&[&run[..], &["--held-out", &csv]].concat()).stdout);
    assert!(
        ["best", "Baseline", "group=patient", "95% interval"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    assert!(!report.contains("trial") && std::fs::read_to_string(csv).unwrap().lines().count() == 37);

    let result = text(kfold_lab(&[&run[..], &["--json"]].concat()).stdout);
    for (saved, status) in [(result.clone(), 0), (result.replace("\"beaten\": true", "\"beaten\": false"), 1)]
    {
        std::fs::write(&json, saved).unwrap();
        assert_eq!(kfold_lab(&["check", &json, "--data", table]).status.code(), Some(status));
    }
}

#[test]
fn python_saves_the_table_that_its_script_reads_and_says_so() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    std::fs::create_dir_all(&folder).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kfold-lab"));
    let output = command.args(["python", "lab=evaluate&data=engel"]).current_dir(&folder).output().unwrap();
    let script = text(output.stdout);
    let name = script.split('"').find(|part| part.ends_with(".csv")).unwrap();
    assert!(text(output.stderr).contains(name));
    assert!(std::fs::read_to_string(folder.join(name)).unwrap().starts_with("income,foodexp,cv_fold,"));
    std::fs::remove_dir_all(folder).unwrap();
}
