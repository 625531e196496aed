//! Seeded tables.

use chrono::{Days, NaiveDate};
use fastrand::Rng;

pub(crate) enum Field {
    Blank,
    Text(String),
    Number(f64),
    Money(f64),
    /// A serial in the 1900 system.
    Date(u32),
    Bool(bool),
}

pub(crate) fn date_of(serial: u32) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(serial.into()))
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// 14 columns: five of repeated text, two dates, money.
    Orders,
    /// The same, with the dates as text.
    TextDates,
    /// An id and five columns of mostly unique text.
    Contacts,
    /// 100 floats of 17 digits.
    Floats,
    /// 200 columns, one cell in twenty filled.
    Sparse,
    /// 16,384 small numbers.
    Wide,
}

const ORDER_HEADER: &str =
    "id,region,country,product,channel,status,ordered,shipped,units,price,cost,revenue,profit,paid";
const SYLLABLES: [&str; 16] = [
    "an", "ber", "co", "del", "en", "fa", "gor", "hil", "is", "jun", "ka", "lo", "mü", "nor", "os",
    "per",
];

impl Shape {
    /// The header, and then the rows.
    pub(crate) fn rows(self, count: u32) -> impl Iterator<Item = Vec<Field>> {
        let numbered = |count| {
            (0..count)
                .map(|column| Field::Text(format!("c{column}")))
                .collect()
        };
        let named = |names: &str| {
            names
                .split(',')
                .map(|name| Field::Text(name.into()))
                .collect()
        };
        let header = match self {
            Self::Orders | Self::TextDates => named(ORDER_HEADER),
            Self::Contacts => named("id,name,email,street,city,note"),
            Self::Floats => numbered(100),
            Self::Sparse => numbered(200),
            Self::Wide => numbered(16_384),
        };
        let mut rng = Rng::with_seed(20_240_315);
        std::iter::once(header).chain((0..count).map(move |index| self.row(index, &mut rng)))
    }

    fn row(self, index: u32, rng: &mut Rng) -> Vec<Field> {
        let small = |rng: &mut Rng| Field::Number(rng.u32(..1000).into());
        match self {
            Self::Orders => order(index, rng, Field::Date),
            Self::TextDates => order(index, rng, |serial| {
                Field::Text(date_of(serial).unwrap_or_default().to_string())
            }),
            Self::Contacts => contact(index, rng),
            Self::Floats => (0..100)
                .map(|_| Field::Number(rng.f64() * 2000.0 - 1000.0))
                .collect(),
            Self::Sparse => (0..200)
                .map(|_| {
                    if rng.u8(..20) == 0 {
                        small(rng)
                    } else {
                        Field::Blank
                    }
                })
                .collect(),
            Self::Wide => (0..16_384).map(|_| small(rng)).collect(),
        }
    }
}

fn word(rng: &mut Rng) -> String {
    (0..rng.usize(2..5))
        .map(|_| SYLLABLES[rng.usize(..SYLLABLES.len())])
        .collect()
}

fn words(rng: &mut Rng, count: usize) -> String {
    (0..count).map(|_| word(rng)).collect::<Vec<_>>().join(" ")
}

fn order(index: u32, rng: &mut Rng, date: fn(u32) -> Field) -> Vec<Field> {
    let mut one_of = |choices: u64, count| {
        Field::Text(words(
            &mut Rng::with_seed(choices * 1000 + rng.u64(..choices)),
            count,
        ))
    };
    let (region, country, product) = (one_of(7, 2), one_of(180, 1), one_of(2000, 3));
    let mut choose = |choices: &[&str]| Field::Text(choices[rng.usize(..choices.len())].into());
    let (channel, status) = (
        choose(&["Online", "Retail", "Partner"]),
        choose(&["Open", "Packed", "Shipped", "Returned"]),
    );
    let (ordered, units, price) = (
        rng.u32(43_000..46_000),
        rng.u32(1..2000),
        rng.u32(100..70_000),
    );
    let cost = price * rng.u32(40..95) / 100;
    let money = |cents: u32| Field::Money(f64::from(cents) / 100.0);
    vec![
        Field::Number((100_000 + index).into()),
        region,
        country,
        product,
        channel,
        status,
        date(ordered),
        date(ordered + rng.u32(..40)),
        Field::Number(units.into()),
        money(price),
        money(cost),
        money(price * units),
        money((price - cost) * units),
        Field::Bool(rng.bool()),
    ]
}

fn contact(index: u32, rng: &mut Rng) -> Vec<Field> {
    let note_words = rng.usize(3..12);
    let texts = [
        words(rng, 2),
        format!("{}_{index}@{}.example", word(rng), word(rng)),
        format!("{} {}", rng.u32(1..999), words(rng, 2)),
        word(rng),
        words(rng, note_words) + if rng.u8(..10) == 0 { " & more" } else { "" },
    ];
    std::iter::once(Field::Number(index.into()))
        .chain(texts.map(Field::Text))
        .collect()
}
