//! The manual agrees with the code.

fn without_indentation(code: &str) -> String {
    let lines: Vec<&str> = code.trim().lines().map(str::trim).collect();
    lines.join("\n")
}

#[test]
fn the_guides_code_is_all_from_the_compiled_example() {
    let example = without_indentation(concat!(
        include_str!("../../examples/auction.rs"),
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
