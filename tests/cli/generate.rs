use crate::tatsu;

#[test]
fn gen_writes_assemblies_and_text_that_run_alike() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| tatsu(folder.path(), args).success();
    let summary = run(&["gen", "--seed", "7", "--count", "2", "--out", "new folder"]);
    assert!(summary.starts_with("wrote 2 programs"), "{summary}");
    assert!(folder.path().join("new folder/seed-7.runtimeconfig.json").exists());
    let [image, text] = ["new folder/seed-8.dll", "new folder/seed-8.il"]
        .map(|path| run(&["run", path, "--engine", "interp"]));
    assert!(image.contains("statics "), "{image}");
    assert_eq!(image, text);

    run(&["gen", "--seed", "8", "--out", "alone"]);
    let read = |path| std::fs::read(folder.path().join(path)).unwrap();
    assert!(read("alone/seed-8.dll") == read("new folder/seed-8.dll"));
}

#[test]
fn gen_refuses_an_unknown_feature_and_an_unwritable_folder() {
    let folder = tempfile::tempdir().unwrap();
    let error = |args: &[&str]| tatsu(folder.path(), args).error();
    let unknown = error(&["gen", "--seed", "1", "--out", "out", "--features", "-flots"]);
    assert!(unknown.contains("unknown feature 'flots'"), "{unknown}");
    std::fs::write(folder.path().join("file"), "").unwrap();
    assert!(error(&["gen", "--seed", "1", "--out", "file/out"]).contains("file/out"));
}
