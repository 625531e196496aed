//! Imports a staff list with a merged header on two rows, merged teams and zero-padded ids.

#[derive(Debug, xlsx_serde::XlsxRow)]
pub(crate) struct Employee {
    #[xlsx(name = "Staff no.")]
    id: String,
    #[xlsx(fill_merged)]
    team: String,
    #[xlsx(name = ["Home", "City"])]
    home: String,
    #[xlsx(name = ["Office", "City"])]
    office: Option<String>,
}

pub(crate) fn import() -> xlsx_serde::Result<Vec<Employee>> {
    xlsx_serde::from_bytes(xlsx_tests::samples::staff_list())?.collect()
}

fn main() -> xlsx_serde::Result<()> {
    for it in import()? {
        println!("{} {} {} {:?}", it.id, it.team, it.home, it.office);
    }
    Ok(())
}
