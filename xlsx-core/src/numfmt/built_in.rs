//! The formats that workbooks use by id without declaring them (ECMA-376 18.8.30).

/// The code of a built-in format as en-US Excel has it, or `General` for an unknown id.
///
/// Files do not say which East Asian locale their ids are meant in, so those get the
/// Simplified Chinese codes.
pub(super) fn code(id: u32) -> &'static str {
    match id {
        1 | 59 => "0",
        2 | 60 => "0.00",
        3 | 61 => "#,##0",
        4 | 62 => "#,##0.00",
        5 | 63 => r##""$"#,##0_);\("$"#,##0\)"##,
        6 | 64 => r##""$"#,##0_);[Red]\("$"#,##0\)"##,
        7 | 65 => r##""$"#,##0.00_);\("$"#,##0.00\)"##,
        8 | 66 => r##""$"#,##0.00_);[Red]\("$"#,##0.00\)"##,
        9 | 67 => "0%",
        10 | 68 => "0.00%",
        11 => "0.00E+00",
        12 | 69 => "# ?/?",
        13 | 70 => "# ??/??",
        14 => "m/d/yyyy",
        15 => "d-mmm-yy",
        16 | 73 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 | 75 => "h:mm",
        21 | 76 => "h:mm:ss",
        22 => "m/d/yyyy h:mm",
        27 | 36 | 50 | 52 | 57 => r#"yyyy"年"m"月""#,
        28 | 29 | 51 | 53 | 54 | 58 => r#"m"月"d"日""#,
        30 => "m-d-yy",
        31 => r#"yyyy"年"m"月"d"日""#,
        32 => r#"h"时"mm"分""#,
        33 => r#"h"时"mm"分"ss"秒""#,
        // Times in Chinese but dates in Japanese and Korean, so the value decides.
        34 | 55 => r#"[<1]上午/下午h"时"mm"分";yyyy"年"m"月""#,
        35 | 56 => r#"[<1]上午/下午h"时"mm"分"ss"秒";m"月"d"日""#,
        37 => r"#,##0_);\(#,##0\)",
        38 => r"#,##0_);[Red]\(#,##0\)",
        39 => r"#,##0.00_);\(#,##0.00\)",
        40 => r"#,##0.00_);[Red]\(#,##0.00\)",
        41 => r#"_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)"#,
        42 => r#"_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)"#,
        43 => r#"_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)"#,
        44 => r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#,
        45 | 78 => "mm:ss",
        46 | 79 => "[h]:mm:ss",
        47 | 80 => "mm:ss.0",
        48 => "##0.0E+0",
        49 => "@",
        // Thai dates count Buddhist years.
        71 => "d/m/bbbb",
        72 => "d-mmm-bb",
        74 => "mmm-bb",
        77 => "d/m/bbbb h:mm",
        81 => "d/m/bb",
        _ => "General",
    }
}
