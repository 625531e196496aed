//! What a tag such as `[$-407]` or `[$-ja-JP]` changes in a date: names, era and calendar.

/// A year, a month and a day.
type Date = (i32, u32, u32);

#[derive(Clone, Copy)]
pub(super) struct Locale {
    pub(super) names: &'static Names,
    pub(super) buddhist: bool,
    /// The latest comes first.
    eras: &'static [(Date, [&'static str; 3])],
}

pub(super) struct Names {
    pub(super) months: [&'static str; 12],
    pub(super) short_months: [&'static str; 12],
    pub(super) weekdays: [&'static str; 7],
    pub(super) short_weekdays: [&'static str; 7],
    pub(super) meridiem: [&'static str; 2],
}

impl Locale {
    /// A tag is a language name, or in hex a numeral system, a calendar and a Windows locale id.
    pub(super) fn new(tag: &str) -> Self {
        const THAI_CALENDAR: u32 = 7;
        let id = u32::from_str_radix(tag, 16).unwrap_or(0);
        let is = |language: u32, name: &str| {
            id & 0x3FF == language || tag.split(['-', ',']).next() == Some(name)
        };
        let names = LANGUAGES.iter().find(|entry| is(entry.0, entry.1));
        Self {
            names: names.map_or(&ENGLISH, |entry| &entry.2),
            buddhist: (id >> 16) & 0x1F == THAI_CALENDAR,
            eras: if is(0x11, "ja") {
                &JAPANESE_ERAS
            } else if id & 0xFFFF == 0x404 || tag.starts_with("zh-TW") {
                &TAIWANESE_ERAS
            } else {
                &[]
            },
        }
    }

    /// The en-US code for a tag that asks for the system's long date or time.
    pub(super) fn system_format(tag: &str) -> Option<&'static str> {
        match tag.to_ascii_lowercase().as_str() {
            "f800" | "x-sysdate" => Some("dddd, mmmm d, yyyy"),
            "f400" | "x-systime" => Some("h:mm:ss AM/PM"),
            _ => None,
        }
    }

    /// The era's names from short to long, and the year within it.
    pub(super) fn era(self, date: Date) -> ([&'static str; 3], u32) {
        match self.eras.iter().find(|era| era.0 <= date) {
            Some((start, names)) => (*names, date.0.abs_diff(start.0) + 1),
            None => ([""; 3], date.0.unsigned_abs()),
        }
    }
}

static JAPANESE_ERAS: [(Date, [&str; 3]); 5] = [
    ((2019, 5, 1), ["R", "令", "令和"]),
    ((1989, 1, 8), ["H", "平", "平成"]),
    ((1926, 12, 25), ["S", "昭", "昭和"]),
    ((1912, 7, 30), ["T", "大", "大正"]),
    ((1868, 1, 1), ["M", "明", "明治"]),
];

static TAIWANESE_ERAS: [(Date, [&str; 3]); 1] = [((1912, 1, 1), ["民國", "民國", "中華民國"])];

#[rustfmt::skip]
static ENGLISH: Names = Names {
    months: ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"],
    short_months: ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    weekdays: ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
    short_weekdays: ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"],
    meridiem: ["AM", "PM"],
};

/// By Windows language id and by name. Other languages get the English names.
#[rustfmt::skip]
static LANGUAGES: [(u32, &str, Names); 9] = [
    (0x04, "zh", Names {
        months: ["一月", "二月", "三月", "四月", "五月", "六月", "七月", "八月", "九月", "十月", "十一月", "十二月"],
        short_months: ["1月", "2月", "3月", "4月", "5月", "6月", "7月", "8月", "9月", "10月", "11月", "12月"],
        weekdays: ["星期日", "星期一", "星期二", "星期三", "星期四", "星期五", "星期六"],
        short_weekdays: ["周日", "周一", "周二", "周三", "周四", "周五", "周六"],
        meridiem: ["上午", "下午"],
    }),
    (0x07, "de", Names {
        months: ["Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September", "Oktober", "November", "Dezember"],
        short_months: ["Jan", "Feb", "Mrz", "Apr", "Mai", "Jun", "Jul", "Aug", "Sep", "Okt", "Nov", "Dez"],
        weekdays: ["Sonntag", "Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag"],
        short_weekdays: ["So", "Mo", "Di", "Mi", "Do", "Fr", "Sa"],
        meridiem: ["AM", "PM"],
    }),
    (0x0A, "es", Names {
        months: ["enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre"],
        short_months: ["ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "sep", "oct", "nov", "dic"],
        weekdays: ["domingo", "lunes", "martes", "miércoles", "jueves", "viernes", "sábado"],
        short_weekdays: ["dom", "lun", "mar", "mié", "jue", "vie", "sáb"],
        meridiem: ["AM", "PM"],
    }),
    (0x0C, "fr", Names {
        months: ["janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre", "novembre", "décembre"],
        short_months: ["janv.", "févr.", "mars", "avr.", "mai", "juin", "juil.", "août", "sept.", "oct.", "nov.", "déc."],
        weekdays: ["dimanche", "lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi"],
        short_weekdays: ["dim.", "lun.", "mar.", "mer.", "jeu.", "ven.", "sam."],
        meridiem: ["AM", "PM"],
    }),
    (0x10, "it", Names {
        months: ["gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno", "luglio", "agosto", "settembre", "ottobre", "novembre", "dicembre"],
        short_months: ["gen", "feb", "mar", "apr", "mag", "giu", "lug", "ago", "set", "ott", "nov", "dic"],
        weekdays: ["domenica", "lunedì", "martedì", "mercoledì", "giovedì", "venerdì", "sabato"],
        short_weekdays: ["dom", "lun", "mar", "mer", "gio", "ven", "sab"],
        meridiem: ["AM", "PM"],
    }),
    (0x11, "ja", Names {
        months: ["1月", "2月", "3月", "4月", "5月", "6月", "7月", "8月", "9月", "10月", "11月", "12月"],
        short_months: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"],
        weekdays: ["日曜日", "月曜日", "火曜日", "水曜日", "木曜日", "金曜日", "土曜日"],
        short_weekdays: ["日", "月", "火", "水", "木", "金", "土"],
        meridiem: ["午前", "午後"],
    }),
    (0x12, "ko", Names {
        months: ["1월", "2월", "3월", "4월", "5월", "6월", "7월", "8월", "9월", "10월", "11월", "12월"],
        short_months: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"],
        weekdays: ["일요일", "월요일", "화요일", "수요일", "목요일", "금요일", "토요일"],
        short_weekdays: ["일", "월", "화", "수", "목", "금", "토"],
        meridiem: ["오전", "오후"],
    }),
    (0x13, "nl", Names {
        months: ["januari", "februari", "maart", "april", "mei", "juni", "juli", "augustus", "september", "oktober", "november", "december"],
        short_months: ["jan", "feb", "mrt", "apr", "mei", "jun", "jul", "aug", "sep", "okt", "nov", "dec"],
        weekdays: ["zondag", "maandag", "dinsdag", "woensdag", "donderdag", "vrijdag", "zaterdag"],
        short_weekdays: ["zo", "ma", "di", "wo", "do", "vr", "za"],
        meridiem: ["AM", "PM"],
    }),
    (0x16, "pt", Names {
        months: ["janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro", "outubro", "novembro", "dezembro"],
        short_months: ["jan", "fev", "mar", "abr", "mai", "jun", "jul", "ago", "set", "out", "nov", "dez"],
        weekdays: ["domingo", "segunda-feira", "terça-feira", "quarta-feira", "quinta-feira", "sexta-feira", "sábado"],
        short_weekdays: ["dom", "seg", "ter", "qua", "qui", "sex", "sáb"],
        meridiem: ["AM", "PM"],
    }),
];
