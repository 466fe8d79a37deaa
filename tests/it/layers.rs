//! Imports point one way, down the list in ARCHITECTURE.md.

use std::fs;
use std::path::{Path, PathBuf};

/// Highest first. Modules that share a layer may not import one another.
const LAYERS: &[&[&str]] = &[
    &["lib", "main"],
    &["cli"],
    &["client", "server"],
    &["api"],
    &["audit"],
    &["distribution", "simulate", "words"],
    &["coach"],
    &["referee", "solver"],
    &["rules"],
    &["input"],
    &["cards", "money"],
    &["output", "wire"],
    &["html", "limits", "parallel", "plot", "problem", "sorting"],
];

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("{module} has no layer"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path
            .extension()
            .is_some_and(|ending| ending == "rs")
            .then(|| path.to_owned())
            .into_iter()
            .collect(),
    }
}

#[test]
fn imports_point_down() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = sources(&root);
    assert!(files.len() > 50);
    for file in files {
        let own = file
            .strip_prefix(&root)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        for path in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(used == own || layer(used) > layer(own), "{} imports {used}", file.display());
        }
    }
}

/// The files beside this one that it names after `super::`.
fn siblings_used(file: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(file).unwrap();
    let names = text.split("super::").skip(1).flat_map(|path| {
        let group = path.strip_prefix('{').map(|group| group.split('}').next().unwrap());
        group.unwrap_or(path.split([';', ',']).next().unwrap()).split(',')
    });
    let names = names
        .filter_map(|name| name.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next());
    names
        .map(|name| file.with_file_name(format!("{name}.rs")))
        .filter(|other| other.exists())
        .collect()
}

#[test]
fn no_two_files_import_each_other() {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let files: Vec<&PathBuf> = files.iter().filter(|file| !file.ends_with("mod.rs")).collect();
    let pairs = files
        .iter()
        .flat_map(|&file| siblings_used(file).into_iter().map(move |other| (file, other)));
    let pairs: Vec<(&PathBuf, PathBuf)> = pairs.collect();
    assert!(pairs.len() > 100);
    let mutual =
        pairs.iter().filter(|(file, other)| *file < other && siblings_used(other).contains(file));
    assert_eq!(mutual.collect::<Vec<_>>(), [] as [&(&PathBuf, PathBuf); 0]);
}
