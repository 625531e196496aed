//! The row types. Twins print alike, so that results can be compared.

#![expect(dead_code, reason = "the fields are read through Debug")]

use std::fmt;

use calamine::{Data, DataType};
use chrono::NaiveDate;
use serde::{Deserialize, Deserializer};

use crate::input::date_of;

#[derive(Debug, Deserialize)]
pub(super) struct Order<Date = NaiveDate, Money = f64, Choice = String> {
    id: u64,
    region: String,
    country: String,
    product: String,
    channel: Choice,
    status: Choice,
    ordered: Date,
    shipped: Date,
    units: u32,
    price: Money,
    cost: Money,
    revenue: Money,
    profit: Option<Money>,
    paid: bool,
}

#[derive(Debug, Deserialize)]
pub(super) enum Choice {
    Online,
    Retail,
    Partner,
    Open,
    Packed,
    Shipped,
    Returned,
}

#[derive(Debug, Deserialize)]
pub(super) struct Contact {
    id: u64,
    name: String,
    email: String,
    street: String,
    city: String,
    note: String,
}

/// Three of the 14 columns.
#[derive(Debug, Deserialize)]
pub(super) struct Summary {
    id: u64,
    country: String,
    revenue: f64,
}

/// No row fits: `product` is text.
#[derive(Debug, Deserialize)]
pub(super) struct Misfit {
    id: u64,
    region: String,
    product: u32,
    revenue: f64,
}

/// A date for calamine, which hands over the serial.
pub(super) struct Serial(NaiveDate);

impl<'de> Deserialize<'de> for Serial {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let serial = Data::deserialize(deserializer)?.get_float();
        let date = serial.and_then(|serial| date_of(serial as u32));
        date.map(Self)
            .ok_or_else(|| serde::de::Error::custom("no date"))
    }
}

impl fmt::Debug for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Declares `Order` again under `XlsxRow`, with attributes on its region and its money.
macro_rules! order_with_attributes {
    ($module:ident, $(#[$on_region:meta])* region, $(#[$on_money:meta])* $money:ty) => {
        pub(super) mod $module {
            #[derive(Debug, xlsx_serde::XlsxRow)]
            pub(crate) struct Order {
                #[xlsx(name = "id")]
                id: u64,
                $(#[$on_region])*
                region: String,
                country: String,
                product: String,
                channel: String,
                status: String,
                #[xlsx(date_format = "%d/%m/%Y")]
                ordered: chrono::NaiveDate,
                shipped: chrono::NaiveDate,
                #[xlsx(index = 8)]
                units: u32,
                $(#[$on_money])*
                price: $money,
                $(#[$on_money])*
                cost: $money,
                $(#[$on_money])*
                revenue: $money,
                $(#[$on_money])*
                profit: Option<$money>,
                paid: bool,
            }
        }
    };
}
order_with_attributes!(derived, region, f64);
order_with_attributes!(
    displayed,
    region,
    #[xlsx(display)]
    String
);
order_with_attributes!(
    filled,
    #[xlsx(fill_merged)]
    region,
    f64
);

#[derive(Debug, Deserialize)]
pub(super) struct Amounts {
    price: f64,
    cost: f64,
    revenue: f64,
}

/// Declares `Flat` under one derive or the other.
macro_rules! flattened {
    ($module:ident, $derive:path) => {
        pub(super) mod $module {
            #[derive(Debug, $derive)]
            pub(crate) struct Flat {
                id: u64,
                country: String,
                #[serde(flatten)]
                amounts: super::Amounts,
            }
        }
    };
}
flattened!(flat_ours, xlsx_serde::XlsxRow);
flattened!(flat_serde, serde::Deserialize);
