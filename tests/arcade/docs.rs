//! The manual agrees with the code.

fn without_indentation(code: &str) -> String {
    let lines: Vec<&str> = code.trim().lines().map(str::trim).collect();
    lines.join("\n")
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap();
    let pages = pages
        .map(|page| page.unwrap().path())
        .filter(|page| page.is_file());
    for page in pages.chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .filter(|link| !link.starts_with("http"))
        {
            let file = link.split([')', '#']).next().unwrap();
            assert!(page.with_file_name(file).exists(), "{page:?}: {file}");
        }
    }
}

#[test]
fn the_guides_code_is_all_from_the_compiled_example() {
    let example = without_indentation(concat!(
        include_str!("../../examples/auction.rs"),
        include_str!("../../examples/five.rs"),
        include_str!("../../games/snake/src/lib.rs"),
        include_str!("../../arcade/launcher/template/solo.rs.in"),
        include_str!("../../arcade/launcher/template/lib.rs.in")
    ));
    let guide = include_str!("../../docs/writing-a-game.md");
    let blocks: Vec<&str> = guide.split("```rust").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (code, _) = block.split_once("```").unwrap();
        assert!(example.contains(&without_indentation(code)), "{code}");
    }
}
