//! The games in this arcade.

use arcade_launcher::Arcade;

fn main() -> std::process::ExitCode {
    let example = include_str!("../saves/example-battleship.json");
    Arcade::new()
        .example("example-battleship", example)
        .game::<arcade_rps::Rps>()
        .game::<arcade_xtreme::Xtreme>()
        .game::<arcade_hangman::Hangman>()
        .game::<arcade_battleship::Battleship>()
        .game::<arcade_calc::Calc>()
        .game::<arcade_four_in_a_row::FourInARow>()
        .game::<arcade_draughts::Draughts>()
        .game::<arcade_whist::Whist>()
        .game::<arcade_hearts::Hearts>()
        .game::<arcade_liars_dice::LiarsDice>()
        .game::<arcade_2048::Tiles>()
        .game::<arcade_mines::Mines>()
        .game::<arcade_snake::Snakes>()
        .game::<arcade_blocks::Blocks>()
        .run()
}
