# ES|QL as Elastic's reference and public dashboards write it. The answers are worked out from the fixtures, by those manuals.
@needs main

=== LIKE takes a list
FROM t_events | WHERE host LIKE ("a?", "d*") AND NOT message LIKE "*ok" | KEEP id
---
id
2
5
6

=== LIKE with a percent sign shows the rewrite
FROM t_events | WHERE host LIKE "a%"
@error LIKE "a\*"

=== LIKE escapes with a backslash
ROW m = "a*b", n = "axb" | EVAL x = m LIKE """a\*b""", y = n LIKE "a\\*b" | KEEP x, y
---
x | y
true | false

=== RLIKE matches the whole value
FROM t_events | WHERE message RLIKE """GET /users/\d+ .{2}""" OR host NOT RLIKE "[awd][12]" | KEEP id
---
id
1

=== RLIKE reads repeats as Lucene does
ROW a = "*x" RLIKE "*x", b = "x" RLIKE "x.+*", c = "ab" RLIKE ".*+b", d = "a$" RLIKE "a\\$"
---
a | b | c | d
true | true | true | true

=== RLIKE has no anchors
FROM t_events | WHERE host RLIKE "^a"
@error write "a\.\*"

=== a raw string holds quotes
ROW s = """say "hi"; \n""" | EVAL n = LENGTH(s), t = LENGTH("a\tb") | KEEP n, t
---
n | t
12 | 3

=== nulls sort first descending
FROM t_events | SORT status DESC, id | LIMIT 2 | KEEP id
@ordered
---
id
6
5

=== NULLS FIRST
FROM t_events | SORT latency ASC NULLS FIRST | LIMIT 2 | KEEP id
@ordered
---
id
8
6

=== time spans add up
FROM t_events | WHERE @timestamp >= TO_DATETIME("2026-01-06T00:00:00Z") - 1 day + 13 hours + 30minutes | KEEP id
---
id
6
7
8

=== buckets for a range of time
FROM t_events | STATS n = COUNT(*) BY b = BUCKET(@timestamp, 4, "2026-01-05T00:00:00Z", "2026-01-07T00:00:00Z")
---
n | b
5 | 2026-01-05 00:00:00
2 | 2026-01-05 12:00:00
1 | 2026-01-06 00:00:00

=== buckets of numbers keep null
FROM t_events | STATS n = COUNT(*) BY b = BUCKET(latency, 500.)
---
n | b
5 | 0.0
1 | 500.0
1 | 1000.0
1 | null

=== buckets for a range of numbers
FROM t_events | WHERE bytes > 100 | STATS n = COUNT(*) BY b = BUCKET(bytes, 5, 0, 2100)
---
n | b
1 | 0.0
2 | 500.0
1 | 2000.0

=== a span in a string
FROM t_events | STATS n = COUNT() BY d = BUCKET(@timestamp, "1 day") | EVAL d = DATE_FORMAT("yyyy-MM-dd", d)
---
n | d
7 | 2026-01-05
1 | 2026-01-06

=== a key has a name in its aggregates
FROM t_events | WHERE id < 3 | STATS x = COUNT(*) + b BY b = BUCKET(status, 100)
---
x | b
201 | 200
501 | 500

=== TBUCKET
FROM t_events | WHERE id < 6 | STATS MAX(id) BY TBUCKET(1h)
---
MAX(id) | TBUCKET(1h)
4 | 2026-01-05 10:00:00
5 | 2026-01-05 11:00:00

=== an error rate
FROM t_events | STATS errors = COUNT(*) WHERE status >= 500, total = COUNT(*) | EVAL rate = ROUND(errors::DOUBLE / total * 100, 1) | KEEP rate
---
rate
25.0

=== WHERE reaches every aggregate of its expression
FROM t_events | STATS r = MAX(latency) - MIN(latency) WHERE status == 200, COUNT_DISTINCT(host) WHERE status == 200
---
r | COUNT_DISTINCT(host) WHERE status == 200
17.5 | 3

=== counting with CASE
FROM t_events | EVAL bad = CASE(status >= 500, 1, 0) | STATS bad = SUM(bad), n = COUNT(status >= 500 OR NULL)
---
bad | n
2 | 2

=== MEDIAN and PERCENTILE interpolate
FROM t_events | STATS m = MEDIAN(latency), p = PERCENTILE(bytes, 50) BY service | WHERE service == "api"
---
m | p | service
482.75 | 288.0 | api

=== VALUES keeps its type, and one value is no array
FROM t_events | WHERE service IN ("web", "db") | STATS s = VALUES(status), h = VALUES(host) BY service
---
s | h | service
[200,404] | w1 | web
null | d1 | db

=== TOP
FROM t_events | STATS t = TOP(latency, 2, "desc"), s = TOP(host, 1, "ASC")
---
t | s
[1200.0,950.0] | a1

=== WEIGHTED_AVG
FROM t_events | WHERE id IN (2, 5) | STATS w = WEIGHTED_AVG(latency, bytes), s = STD_DEV(latency)
---
w | s
1075.0 | 125.0

=== FIRST and LAST take a sort field
FROM t_events | STATS f = FIRST(host, @timestamp), l = LAST(host, @timestamp)
---
f | l
a1 | w2

=== STATS with only keys
FROM t_events | STATS BY h = LEFT(host, 1)
---
h
a
d
w

=== INLINE STATS with a filter and a computed key
FROM t_events | INLINE STATS e = COUNT(*) WHERE status >= 500 BY h = LEFT(host, 1) | WHERE id < 4 | KEEP id, h, e
---
id | h | e
1 | a | 2
2 | a | 2
3 | w | 0

=== LOOKUP JOIN
FROM t_orders | RENAME person_id AS id | LOOKUP JOIN t_people ON id | WHERE quantity > 2 | KEEP order_id, name, address.city
---
order_id | name | address.city
102 | Ada | Leeds
104 | Chloé | Lyon
107 | null | null

=== LOOKUP JOIN on a condition
FROM t_orders | LOOKUP JOIN t_people ON person_id == id | STATS n = COUNT(*) BY team
---
n | team
3 | core
2 | web
2 | null

=== MV_EXPAND keeps a row with no values
FROM t_people | WHERE id IN (1, 5) | MV_EXPAND skills | KEEP id, skills
---
id | skills
1 | java
1 | sql
5 | null

=== multivalue functions on a field
FROM t_people | WHERE id IN (3, 4, 5) | EVAL n = MV_COUNT(skills), c = MV_CONCAT(MV_SORT(skills, "DESC"), "+"), x = MV_MAX(skills) | KEEP n, c, x
---
n | c | x
3 | sql+js+css | sql
1 | js | js
null | null | null

=== MV_CONTAINS
FROM t_people | WHERE MV_CONTAINS(skills, "sql") | KEEP id
---
id
1
3

=== a slice of a split is a value
FROM t_events | WHERE id == 2 | EVAL p = TO_UPPER(MV_SLICE(SPLIT(message, " "), 1, 1)), l = MV_LAST(SPLIT(message, " ")) | KEEP p, l
---
p | l
/USERS/2 | timeout

=== arrays as literals
ROW a = [3, 5, -1], b = [true, false] | EVAL s = MV_SUM(a), m = MV_MEDIAN(a), v = MV_AVG([1.5, 2.5]), c = MV_COUNT(b) | DROP a, b
---
s | m | v | c
7 | 3 | 2.0 | 2

=== DISSECT gives null without a match
FROM t_events | WHERE id IN (2, 6) | DISSECT message "%{verb} /%{?kind}/%{user} %{rest}" | KEEP verb, user, rest
---
verb | user | rest
GET | "2" | failed: timeout
null | null | null

=== DISSECT appends and skips padding
ROW m = "ann   lee 7" | DISSECT m "%{name->} %{+name} %{n}" APPEND_SEPARATOR="," | EVAL n = n::INTEGER | DROP m
---
name | n
ann,lee | 7

=== GROK with types and dotted names
FROM t_events | GROK message """%{WORD:http.method} /users/%{INT:user_id:int} (?<the.outcome>\w+)""" | WHERE user_id IS NOT NULL | KEEP http.method, user_id, the.outcome
---
http.method | user_id | the.outcome
GET | 1 | ok
GET | 2 | failed

=== GROK gives null without a match
FROM t_events | GROK message "failed: %{WORD:why}" | STATS n = COUNT(why)
---
n
2

=== METADATA
FROM t_events METADATA _id, _index, _version | WHERE id == 1 AND _version == 1 | KEEP _*
---
_id | _index | _version
"0" | t_events | 1

=== the match operator and function
FROM t_events | WHERE (message:"orders" AND status:200) OR MATCH(message, "users timeout", {"operator": "AND"}) | KEEP id
---
id
2
7

=== MATCH_PHRASE and QSTR
FROM t_events | WHERE MATCH_PHRASE(message, "not found") OR QSTR("service:api AND status:>500") | KEEP id
---
id
4
5

=== NOT KQL keeps nulls
FROM t_events | WHERE NOT KQL("service: (api or web)") | KEEP id
---
id
6
8

=== searches work on a file
FROM '${dir}/events.ndjson' | WHERE (message:"FULL" AND KQL("level:ERROR")) OR QSTR("ms:[10 TO 20]") | KEEP id
---
id
1
3

=== parts of dates
FROM t_events | WHERE id == 7 | EVAL h = DATE_EXTRACT("hour_of_day", @timestamp), d = DATE_EXTRACT("DAY_OF_WEEK", @timestamp), n = DAY_NAME(@timestamp) | KEEP h, d, n
---
h | d | n
23 | 1 | Monday

=== DATE_DIFF over a group
FROM t_events | STATS a = MIN(@timestamp), b = MAX(@timestamp) | EVAL m = DATE_DIFF("minutes", a, b), h = DATE_DIFF("hh", b, a) | KEEP m, h
---
m | h
855 | -14

=== DATE_PARSE
ROW d = DATE_PARSE("dd/MMM/yyyy:HH:mm:ss Z", "05/Jan/2026:10:00:00 +0100") | EVAL s = TO_STRING(d), n = TO_LONG(d) | DROP d
---
s | n
"2026-01-05T09:00:00.000Z" | 1767603600000

=== DATE_FORMAT takes its pattern first
FROM t_events | EVAL d = DATE_FORMAT(@timestamp, "yyyy")
@error DATE_FORMAT\(pattern, time\)

=== conversions round, and fail to null
ROW a = TO_INTEGER("7.5"), b = TO_LONG(2.4), c = TO_DOUBLE("x"), d = TO_BOOLEAN("TRuE"), e = TO_STRING(1 == 1)
---
a | b | c | d | e
8 | 2 | null | true | "true"

=== addresses
FROM t_events | WHERE CIDR_MATCH(client, "10.0.0.0/8", "172.16.0.0/12") | STATS n = COUNT(*) BY net = IP_PREFIX(client, 16, 64)
---
n | net
3 | 10.0.0.0
1 | 172.16.0.0

=== text functions
FROM t_events | WHERE id == 3 | EVAL a = LOCATE(message, "/"), b = SUBSTRING(message, -2), c = REPLACE(message, "/\\w+", "*"), d = CONTAINS(message, "home") | KEEP a, b, c, d
---
a | b | c | d
5 | ok | GET * ok | true

=== case is set aside with TO_LOWER
FROM t_events | WHERE TO_LOWER(message) LIKE "post*" AND STARTS_WITH(host, "a") | STATS COUNT(*)
---
COUNT(*)
2

=== RENAME with an equals sign, and EVAL with no name
FROM t_events | WHERE id == 1 | KEEP bytes | RENAME b = bytes | EVAL b * 2
---
b | b * 2
512 | 1024

=== a field that is computed again comes last
ROW a = 1, b = 2, c = 3 | EVAL a = a + 1 | KEEP *, b
---
c | a | b
3 | 2 | 2

=== comments, and a named parameter
FROM t_events /* all */ | WHERE status == ?code | KEEP id // the rest
@param code=404
---
id
4

=== a count is sorted by its quoted name
FROM t_events | STATS COUNT(*) BY service | SORT `COUNT(*)` DESC | LIMIT 1
---
COUNT(*) | service
4 | api

=== spellings that repeat an argument nest only so deep
ROW a = CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(CLAMP(1, 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5), 0, 5)
@error too many functions

=== ENRICH names the nearest thing
FROM t_events | ENRICH hosts ON host WITH owner
@error LOOKUP JOIN

=== FORK names the nearest thing
FROM t_events | FORK (WHERE id == 1) (WHERE id == 2)
@error multisearch

=== CATEGORIZE names the nearest thing
FROM t_events | STATS COUNT(*) BY CATEGORIZE(message)
@error patterns

=== a time series source names the nearest thing
TS t_events | STATS SUM(RATE(bytes))
@error FROM

=== LIMIT BY names the nearest thing
FROM t_events | SORT latency DESC | LIMIT 1 BY service
@error dedup

=== a quoted index and a date cast
FROM "t_events" | WHERE @timestamp::DATE > "2026-01-05T23:00:00" | KEEP id
---
id
7
8

=== GREATEST, COALESCE and division
FROM t_events | WHERE id == 4 | EVAL g = GREATEST(id, 7), c = COALESCE(bytes, 0), q = status / 100, m = status % 100 | KEEP g, c, q, m
---
g | c | q | m
7 | 0 | 4 | 4
