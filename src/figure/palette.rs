//! The pictures' colours, light and dark. The page's own are in `www/src/styles/theme.css`.

use std::fmt;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(u32);

impl Colour {
    pub fn channels(self) -> [u32; 3] {
        [16, 8, 0].map(|shift| self.0 >> shift & 0xff)
    }

    pub fn paler(self) -> Self {
        self.over(Self(0xffffff), 0.78)
    }

    /// This colour at `strength`, from 0 to 1, over `ground`.
    pub fn over(self, ground: Self, strength: f64) -> Self {
        let channel = |shift: u32| {
            let top = f64::from(self.0 >> shift & 0xff);
            let bottom = f64::from(ground.0 >> shift & 0xff);
            ((bottom + (top - bottom) * strength + 0.5) as u32) << shift
        };
        Self(channel(16) | channel(8) | channel(0))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

/// Light enough for dark text in either theme.
const TASKS: [u32; 12] = [
    0x7fb2e8, 0xf4b063, 0x84d0a6, 0xe89ac2, 0xc5b1ee, 0xe8d868, 0x8bd5de, 0xee9788, 0xb5cc7e, 0xcfb196,
    0xa3aef5, 0xb4c0cc,
];

pub const ON_TASK: Colour = Colour(0x172033);

/// For amounts, least first. Each is darker than the one before, so they keep their order in grey.
pub const RISING: [Colour; 5] =
    [Colour(0xf0dc82), Colour(0xf5bd63), Colour(0xf19a5e), Colour(0xe5776e), Colour(0xb96fab)];
/// For what is beside the point.
pub const NEUTRAL: Colour = Colour(TASKS[TASKS.len() - 1]);

/// For thin lines and dots, on either ground.
pub fn strong(index: usize) -> Colour {
    const ALL: [u32; 11] = [
        0x3b78d8, 0xe08a1e, 0x2fa36b, 0xd4529a, 0x8a68d6, 0xa89410, 0x1fa3b5, 0xdd5540, 0x7c9a2e, 0x9a7150,
        0x7c8799,
    ];
    Colour(ALL[index % ALL.len()])
}

pub fn distinct(index: usize) -> Colour {
    Colour(TASKS[index % TASKS.len()])
}

/// A task named with a letter and a number is coloured by that number, so that it keeps its colour
/// when the table is reordered.
pub fn task_colour(name: &str, index: usize) -> Colour {
    let has_letter = matches!(name.as_bytes().first(), Some(b'T' | b'J' | b'H'));
    let number = if has_letter { name[1..].parse::<u32>().ok() } else { None };
    Colour(
        TASKS[number.map_or(index, |number| number as usize % TASKS.len() + TASKS.len() - 1) % TASKS.len()],
    )
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub ground: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub grid: Colour,
    pub accent: Colour,
    pub bound: Colour,
    /// A deadline, and what goes wrong.
    pub alarm: Colour,
    /// Behind a number that is picked out.
    pub mark: Colour,
}

pub const LIGHT: Palette = Palette {
    ground: Colour(0xffffff),
    ink: Colour(0x1b2437),
    muted: Colour(0x5c657a),
    grid: Colour(0xe7eaf0),
    accent: Colour(0x2b5cd6),
    bound: Colour(0x147a4b),
    alarm: Colour(0xc2371f),
    mark: Colour(0xfff1c7),
};

pub const DARK: Palette = Palette {
    ground: Colour(0x1a202c),
    ink: Colour(0xeef1f7),
    muted: Colour(0xa3adc0),
    grid: Colour(0x2d3648),
    accent: Colour(0x86a9ff),
    bound: Colour(0x5fd39b),
    alarm: Colour(0xff9a85),
    mark: Colour(0x4a3f1a),
};
