//! An endpoint that imports an uploaded workbook into SQLite: every row, or none and the reasons.
//!
//! ```text
//! cargo run --example upload_service orders.db
//! curl --data-binary @orders.xlsx http://127.0.0.1:3000/orders
//! ```

use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use chrono::NaiveDate;
use rusqlite::{Connection, ToSql, Transaction};
use serde_json::json;
use tokio::net::TcpListener;
use xlsx_serde::{DeserializeRows, Limits, Workbook, XlsxRow};

const LARGEST_UPLOAD: usize = 32 << 20;
const BATCH_ROWS: usize = 500;
const MOST_ERRORS: usize = 100;

#[derive(XlsxRow)]
struct Order {
    #[xlsx(name = "Order ID")]
    id: i64,
    #[xlsx(non_blank)]
    customer: String,
    placed: NaiveDate,
    total: Option<f64>,
}

enum Refusal {
    /// The sender must fix the file.
    File(Vec<xlsx_serde::Error>),
    Database(rusqlite::Error),
}

impl From<xlsx_serde::Error> for Refusal {
    fn from(error: xlsx_serde::Error) -> Self {
        Self::File(vec![error])
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error)
    }
}

fn import(upload: Bytes, database: &mut Connection) -> Result<usize, Refusal> {
    let workbook = Workbook::options()
        .limits(Limits::upload())
        .open_bytes(upload)?;
    let transaction = database.transaction()?;
    let (mut batch, mut errors, mut imported) = (Vec::new(), Vec::new(), 0);
    for order in workbook.deserialize::<Order>()? {
        match order {
            Ok(order) => batch.push(order),
            Err(error) => errors.push(error),
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
        if batch.len() == BATCH_ROWS {
            imported += insert(&transaction, &mut batch)?;
        }
    }
    if !errors.is_empty() {
        return Err(Refusal::File(errors));
    }
    imported += insert(&transaction, &mut batch)?;
    // Only after the last row is the file known to be intact.
    transaction.commit()?;
    Ok(imported)
}

/// Empties the batch into the table, in one statement.
fn insert(transaction: &Transaction<'_>, batch: &mut Vec<Order>) -> rusqlite::Result<usize> {
    if batch.is_empty() {
        return Ok(0);
    }
    let sql = format!(
        "INSERT INTO orders VALUES {}",
        vec!["(?, ?, ?, ?)"; batch.len()].join(", ")
    );
    let values = batch.drain(..).flat_map(|order| -> [Box<dyn ToSql>; 4] {
        [
            Box::new(order.id),
            Box::new(order.customer),
            Box::new(order.placed.to_string()),
            Box::new(order.total),
        ]
    });
    transaction
        .prepare_cached(&sql)?
        .execute(rusqlite::params_from_iter(values))
}

type Database = Arc<Mutex<Connection>>;

async fn upload(State(database): State<Database>, body: Bytes) -> Response {
    // Reading blocks, so it runs off the async threads.
    let work = move || {
        import(
            body,
            &mut database.lock().unwrap_or_else(PoisonError::into_inner),
        )
    };
    let failure = match tokio::task::spawn_blocking(work).await {
        Ok(Ok(imported)) => return Json(json!({ "imported": imported })).into_response(),
        Ok(Err(Refusal::File(errors))) => {
            return (
                StatusCode::UNPROCESSABLE_ENTITY,
                Json(json!({ "errors": errors })),
            )
                .into_response();
        }
        Ok(Err(Refusal::Database(error))) => error.to_string(),
        Err(panic) => panic.to_string(),
    };
    eprintln!("import failed: {failure}");
    StatusCode::INTERNAL_SERVER_ERROR.into_response()
}

fn open_database(path: &str) -> rusqlite::Result<Database> {
    let connection = Connection::open(path)?;
    connection.execute_batch(
        "CREATE TABLE IF NOT EXISTS orders (id INTEGER, customer TEXT, placed TEXT, total REAL)",
    )?;
    Ok(Arc::new(Mutex::new(connection)))
}

fn service(database: Database) -> Router {
    Router::new()
        .route("/orders", post(upload))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .with_state(database)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let database = open_database(&std::env::args().nth(1).unwrap_or("orders.db".into()))?;
    Ok(axum::serve(
        TcpListener::bind("127.0.0.1:3000").await?,
        service(database),
    )
    .await?)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use xlsx_tests::{CellSpec, SheetSpec, date};

    use super::*;

    /// Posts a file to a new service, and returns the status, the answer and the rows stored.
    fn post(file: Vec<u8>) -> (u16, Value, i64) {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let database = open_database(":memory:").unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/orders", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, service(database.clone())).into_future());

        let client = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .build()
            .new_agent();
        let mut response = client.post(url).send(file).unwrap();
        let answer = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        let stored = database
            .lock()
            .unwrap()
            .query_row("SELECT count(*) FROM orders", [], |row| row.get(0));
        (response.status().as_u16(), answer, stored.unwrap())
    }

    fn orders(last_date: CellSpec) -> Vec<u8> {
        let mut rows = vec![
            ["Order ID", "Customer", "Placed", "Total"]
                .map(CellSpec::from)
                .to_vec(),
        ];
        rows.extend((1..1200).map(|id| vec![id.into(), "Acme".into(), date(45366), 9.5.into()]));
        rows.push(vec![1200.into(), "Acme".into(), last_date]);
        SheetSpec::new(rows).bytes()
    }

    #[test]
    fn a_good_file_is_stored_whole() {
        assert_eq!(
            post(orders(date(45367))),
            (200, json!({ "imported": 1200 }), 1200)
        );
    }

    #[test]
    fn a_bad_cell_is_named_and_earlier_batches_are_rolled_back() {
        let (status, answer, stored) = post(orders("soon".into()));
        assert_eq!((status, stored), (422, 0));
        let cell = &answer["errors"][0]["cells"][0];
        assert_eq!(
            [&cell["cell"], &cell["header"], &cell["value"]],
            ["C1201", "Placed", "soon"]
        );
    }

    #[test]
    fn a_file_that_is_no_workbook_is_refused() {
        let (status, answer, _) = post(b"%PDF-1.7\n".to_vec());
        assert_eq!(
            (status, &answer["errors"][0]["kind"]),
            (422, &json!("not_a_workbook"))
        );
    }
}
