# A constant means what it would mean in the field's own index.

=== index lit_formats
@fields {"id": "long", "dmy": {"type": "date", "format": "dd-MMM-yy"}, "packed": {"type": "date", "format": "yyyyMMddHHmmss"},
  "sec": {"type": "date", "format": "epoch_second"}, "swapped": {"type": "date", "format": "yyyy-dd-MM"},
  "basic": {"type": "date", "format": "basic_date_time_no_millis"}, "week": {"type": "date", "format": "strict_week_date"},
  "de": {"type": "date", "format": "d MMMM yyyy", "locale": "de"}, "either": {"type": "date", "format": "dd/MM/yyyy HH:mm||epoch_millis"}}
{"id": 1, "dmy": "05-Feb-24", "packed": "20240205100000", "sec": 1707091200, "swapped": "2024-03-02", "basic": "20240205T100000Z", "week": "2024-W06-3", "de": "5 Januar 2024", "either": "05/02/2024 10:00"}
{"id": 2, "dmy": "06-Mar-24", "packed": "20240305100000", "sec": 1709683200, "swapped": "2024-02-03", "basic": "20240305T100000Z", "week": "2024-W10-3", "de": "6 Oktober 2024", "either": 1709683200000}

=== a document matches its own text in every format
source=lit_formats | where dmy = '05-Feb-24' and packed = '20240205100000' and sec = '1707091200' and swapped = '2024-03-02'
  and basic = '20240205T100000Z' and either = '05/02/2024 10:00' | fields id
@never-explains tested locally
---
id
1

=== week dates and names of months in the mapping's language
@needs main
source=lit_formats | where week = '2024-W10-3' and de = '6 Oktober 2024' | fields id, week, de
---
id | week:date  | de:date
2  | 2024-03-06 | 2024-10-06

=== numbers are read by the format too
SELECT id FROM lit_formats WHERE sec > 1707091200 AND packed BETWEEN 20240301000000 AND 20240401000000
---
id
2

=== ISO dates and epoch milliseconds suit any format
SELECT id FROM lit_formats WHERE dmy = '2024-03-06' AND sec = 1709683200000 AND packed > '2024-03-01' AND either = '1709683200000'
---
id
2

=== lists and the search command
source=lit_formats dmy IN ("05-feb-24", "01-Jan-20") packed<20240301000000 sec=1707091200 | fields id
---
id
1

=== a day that does not exist is refused
source=lit_formats | where dmy = '31-Feb-24'
@error cannot convert '31-Feb-24'

=== a literal with no offset is in the statement's zone
@timezone Europe/Berlin
source=lit_formats | where packed = '20240205110000' | fields id
---
id
1

=== index lit_order_dm
@fields {"d": {"type": "date", "format": "dd/MM/yyyy"}}
{"d": "13/02/2024"}

=== index lit_order_md
@fields {"d": {"type": "date", "format": "MM/dd/yyyy"}}
{"d": "02/13/2024"}

=== a literal that one index can read is a time for all
source=lit_order_* | where d = '13/02/2024' | stats count()
---
count()
2

=== a literal that two indices read differently is refused
source=lit_order_* | where d > '01/02/2024'
@error formats that read '01/02/2024' differently

=== index lit_fine_millis
@fields {"id": "long", "@timestamp": "date"}
{"id": 1, "@timestamp": "2025-05-01T10:00:00.123456Z"}
{"id": 2, "@timestamp": "2025-05-01T10:10:00Z"}

=== index lit_fine_nanos
@fields {"id": "long", "@timestamp": "date_nanos"}
{"id": 3, "@timestamp": "2025-05-01T10:00:00.123456Z"}
{"id": 4, "@timestamp": "2025-05-01T10:00:00.123Z"}

=== a literal is cut to the milliseconds that a date keeps
source=lit_fine_millis | where @timestamp >= '2025-05-01 10:00:00.123456' and @timestamp <= '2025-05-01 10:00:00.123456' | fields id
---
id
1

=== each index cuts it as far as it cuts its own values
source=lit_fine_* | where @timestamp = '2025-05-01 10:00:00.123456' | fields id
@never-explains tested locally
---
id
1
3

=== earliest takes epoch milliseconds, and latest microseconds
source=lit_fine_millis earliest=1746093900000 latest=1746094200000000 | fields id
---
id
2

=== index lit_clock
@fields {"id": "long", "opens": {"type": "date", "format": "HH:mm:ss"}, "shuts": {"type": "date", "format": "hour_minute"},
  "zoned": {"type": "date", "format": "time_no_millis"}, "@timestamp": {"type": "date", "format": "yyyy-MM-dd"},
  "month": {"type": "date", "format": "year_month"}}
{"id": 1, "opens": "07:30:00", "shuts": "16:00", "zoned": "01:00:00+02:00", "@timestamp": "2025-03-01", "month": "2025-03"}
{"id": 2, "opens": "09:15:00", "shuts": "21:30", "zoned": "12:00:00Z", "@timestamp": "2025-03-02", "month": "2025-04"}
{"id": 3}

=== a format with only a date or only a time gives that type, in any zone
@timezone America/New_York
source=lit_clock | sort - opens | fields opens, shuts, zoned, @timestamp
@ordered
---
opens:time | shuts:time | zoned:time | @timestamp:date
09:15:00   | 21:30:00   | 12:00:00   | 2025-03-02
07:30:00   | 16:00:00   | 23:00:00   | 2025-03-01
null       | null       | null       | null

=== times of day and dates are compared in the cluster
@timezone America/New_York
SELECT id FROM lit_clock WHERE opens > TIME '08:00:00' AND shuts IN ('21:30', '22:00') AND `@timestamp` = DATE '2025-03-02' AND month = '2025-04-01T00:00:00Z'
@never-explains tested locally
---
id
2

=== a time of day with an offset is compared in UTC
SELECT id FROM lit_clock WHERE zoned > '22:00:00'
---
id
1

=== a date starts at midnight in the statement's zone
@timezone America/New_York
source=lit_clock earliest='2025-03-01 00:00:01' | where @timestamp <= timestamp('2025-03-02 00:00:00') | fields id
@never-explains tested locally
---
id
2

=== dates and times as keys and extremes
@timezone Asia/Tokyo
source=lit_clock | stats min(opens) as first, max(@timestamp) as last by shuts, span(@timestamp, 1M) as month
---
first:time | last:date  | month:date | shuts:time
07:30:00   | 2025-03-01 | 2025-03-01 | 16:00:00
09:15:00   | 2025-03-02 | 2025-03-01 | 21:30:00

=== a chart over a date
source=lit_clock | where id < 3 | timechart span=1d count() | timewrap 2d | stats count()
---
count()
2

=== index lit_era_millis
@fields {"id": "long", "t": "date"}
{"id": 1, "t": "0001-01-01T00:00:00Z"}
{"id": 2, "t": "9999-12-31T23:59:59Z"}

=== index lit_era_nanos
@fields {"id": "long", "t": "date_nanos"}
{"id": 3, "t": "2025-02-01T00:00:00.123456789Z"}

=== far bounds on nanoseconds
SELECT id FROM lit_era_nanos WHERE t BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999999'
@never-explains tested locally
---
id
3

=== far times beside nanoseconds
SELECT t, year(t) AS y, t + INTERVAL 1 SECOND > t AS later FROM lit_era_* ORDER BY t
@ordered
---
t                             | y    | later
0001-01-01 00:00:00           | 1    | true
2025-02-01 00:00:00.123456789 | 2025 | true
9999-12-31 23:59:59           | 9999 | true

=== their extremes
source=lit_era_* | stats min(t) as a, max(t) as b, dc(t) as n
---
a                   | b                   | n
0001-01-01 00:00:00 | 9999-12-31 23:59:59 | 3

=== a join and a fallback
SELECT a.id, coalesce(b.t, a.t) AS t FROM lit_era_millis a LEFT JOIN lit_era_nanos b ON a.t > b.t
---
id | t
1  | 0001-01-01 00:00:00
2  | 2025-02-01 00:00:00.123456789

=== index lit_mix_float
@fields {"id": "long", "x": "float"}
{"id": 1, "x": 0.1}
{"id": 2, "x": 19.99}

=== index lit_mix_long
@fields {"id": "long", "x": "long"}
{"id": 3, "x": 1}

=== index lit_mix_double
@fields {"id": "long", "x": "double"}
{"id": 4, "x": 0.1}

=== a float keeps its digits among other types
source=lit_mix_* | stats count() as n, max(x) as most by x | eval x = x::string, most = most::string
---
n | most    | x
2 | "0.1"   | "0.1"
1 | "1.0"   | "1.0"
1 | "19.99" | "19.99"

=== and is still tested in the cluster
source=lit_mix_* | where x in (0.1, 19.990000001) or (x > 19.98999999 and x <= 19.99) | fields id
@never-explains tested locally
---
id
1
2
4

=== and summed there, as it is without the others
source=lit_mix_* | stats sum(x) as total
@never-sends "groups"
---
total
21.1899997726083

=== a float meets a double in a join and a union
SELECT f.x FROM lit_mix_float f JOIN lit_mix_double d ON f.x = d.x WHERE f.x IN (SELECT x FROM lit_mix_double) UNION SELECT x FROM lit_mix_double
---
x
0.1

=== index lit_scaled
@needs main
@fields {"p": {"type": "scaled_float", "scaling_factor": 10}}
{"p": 0.7}
{"p": 0.74}
{"p": 0.3}

=== a scaled float's keys and extremes have no stray digit
source=lit_scaled | stats count() as n, max(p) as most by p | eval p = p::string, most = most::string
---
n | most  | p
1 | "0.3" | "0.3"
2 | "0.7" | "0.7"

=== a count of scaled floats
SELECT COUNT(*) AS n FROM lit_scaled WHERE p = 0.7
---
n
2

=== index lit_mail_folded on main, eu
@needs main
@settings {"analysis": {"normalizer": {"fold": {"type": "custom", "filter": ["lowercase", "asciifolding"]}}}}
@fields {"id": "long", "addr": {"type": "keyword", "normalizer": "fold"}}
{"id": 1, "addr": "Änn@Example.org"}
{"id": 2, "addr": "bob@example.org"}
{"id": 3}

=== index lit_mail_text
@fields {"id": "long", "addr": {"type": "text", "fields": {"keyword": {"type": "keyword"}}}}
{"id": 4, "addr": "Bob"}
{"id": 5, "addr": "bob"}
{"id": 6, "addr": "bob smith"}

=== a literal goes through the field's normalizer
source=lit_mail_folded | eval is = addr = 'Änn@Example.org', not = addr not in ('ANN@example.org', 'x') | fields id, is, not
---
id | is    | not
1  | true  | false
2  | false | true
3  | null  | null

=== the cluster counts such matches
source=lit_mail_folded | where addr = 'Änn@Example.org' or addr = 'BOB@example.org' | stats count() as n
@never-explains tested locally
---
n
2

=== an index with no normalizer compares the literal as it is
source=lit_mail_* | where addr in ('bob', 'BOB@example.org') | fields id
---
id
2
5

=== a remote normalizer needs no mapping
@remote-schema remote
source=eu:lit_mail_folded | where addr != 'Änn@Example.org' | fields id
---
id
2

=== index lit_sizes
@fields {"bytes": "integer", "w": "short"}
{"bytes": 300000000, "w": 20000}

=== integers widen past 32 bits
source=lit_sizes | eval bits = bytes * 8, twice = bytes * 4 + bytes * 4, area = w * w, half = bytes / 2 | fields bits, twice, area, half
---
bits:long  | twice:long | area:integer | half:integer
2400000000 | 2400000000 | 400000000    | 150000000

=== index lit_kinds_clock
@fields {"t": {"type": "date", "format": "HH:mm"}}
{"t": "08:00"}

=== index lit_kinds_instant
@fields {"t": "date"}
{"t": "2026-01-05T08:00:00Z"}

=== a time of day and a timestamp are in conflict
source=lit_kinds_* | sort t
@error 't' is a time of day in lit_kinds_clock but date in lit_kinds_instant
