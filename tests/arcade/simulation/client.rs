//! A client that reconnects as release 1's `arcade join` does, and remembers what it was told.

use std::collections::VecDeque;

use arcade_game::Screen;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Client {
    pub name: String,
    pub key: String,
    pub connection: Option<u64>,
    /// What the network has yet to deliver. A drop loses it.
    pub inbox: VecDeque<Value>,
    /// Where it goes when its ticket is not known.
    pub wish: Value,
    pub ticket: u64,
    pub is_entered: bool,
    pub is_asleep: bool,
    pub has_left: bool,
    seen: u64,
    lines: u64,
    unanswered: VecDeque<(u64, String)>,

    pub frame: Value,
    pub standings: Value,
    /// The moves and resignations that were accepted.
    pub played: Vec<String>,
    /// How many lines had no answer when the server had given its place up.
    pub in_doubt: usize,
    /// What it was told at the end of each match.
    pub ends: Vec<String>,
    pub rating: i64,
    pub warnings: usize,
    /// How many losses it was told of on signing in.
    pub missed_losses: usize,
    pub refusals: Vec<String>,
}

impl Client {
    /// Takes a message, and gives those that it sends in answer.
    pub fn read(&mut self, message: &Value) -> Vec<Value> {
        match message["type"].as_str().unwrap() {
            "greeting" => {
                return vec![json!({"type": "hello", "name": self.name, "key": self.key})];
            }
            "welcome" => {
                let ticket = format!("{}{:016}", self.name, self.ticket);
                return vec![
                    json!({"type": "enter", "ticket": ticket, "seen": self.seen, "wish": self.wish}),
                ];
            }
            "entered" if message["resumed"] == true => {
                self.is_entered = true;
                let taken = message["lines"].as_u64().unwrap();
                let lost = self.unanswered.iter().filter(|(number, _)| *number > taken);
                return lost.map(|line| self.message(line)).collect();
            }
            "entered" => {
                (self.seen, self.lines, self.frame) = Default::default();
                self.in_doubt += self.unanswered.drain(..).count();
                self.is_entered = true;
            }
            "frame" => self.take_frame(message),
            "warning" => {
                self.missed_losses += usize::from(message["text"].to_string().contains("you lost"))
            }
            _ => {
                let error = message["error"].as_str().unwrap();
                if !error.starts_with("That is not a message") {
                    self.refusals.push(error.to_owned());
                    self.in_doubt += self.unanswered.len();
                    self.has_left = true;
                }
            }
        }
        Vec::new()
    }

    pub fn type_line(&mut self, line: &str) -> Value {
        self.lines += 1;
        self.unanswered.push_back((self.lines, line.to_owned()));
        self.message(&(self.lines, line.to_owned()))
    }

    pub fn awaits_answers(&self) -> usize {
        self.unanswered.len()
    }

    /// The moves that its screen offers now.
    pub fn moves(&self) -> Vec<String> {
        if self.frame["update"]["your_turn"] != true {
            return Vec::new();
        }
        Screen::deserialize(&self.frame["scene"]["screen"])
            .unwrap()
            .lines()
    }

    pub fn is_offered(&self, action: &str) -> bool {
        let actions = self.frame["scene"]["actions"].as_array();
        actions.is_some_and(|actions| actions.contains(&json!(action)))
    }

    fn message(&self, (number, line): &(u64, String)) -> Value {
        json!({"type": "line", "line": line, "number": number, "seen": self.seen})
    }

    fn take_frame(&mut self, frame: &Value) {
        let (number, update) = (frame["number"].as_u64().unwrap(), &frame["update"]);
        assert!(
            number > self.seen,
            "frame {number} came after {}",
            self.seen
        );
        if update["reply"] == true {
            let (_, line) = self
                .unanswered
                .pop_front()
                .expect("a line is answered once");
            if update["error"].is_null() && (!line.starts_with('!') || line == "!resign") {
                self.played.push(line.to_lowercase());
            }
        }
        for event in update["events"].as_array().unwrap() {
            match event["kind"].as_str().unwrap() {
                "standings" => self.standings = event.clone(),
                "warning" => self.warnings += 1,
                // A frame that is sent again has the present position, so only the text tells.
                "over" if !update["seat"].is_null() => {
                    self.ends.push(event["text"].as_str().unwrap().to_owned())
                }
                _ => {}
            }
        }
        self.rating = self.rating.max(update["rating"].as_i64().unwrap());
        self.seen = number;
        self.wish = frame["back"].clone();
        self.frame = frame.clone();
    }
}
