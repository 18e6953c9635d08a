=== index fn_times
@fields {"id": "long", "t": "date", "nanos": "date_nanos", "pattern": "keyword", "text": "keyword"}
{"id": 1, "t": "2024-01-31T23:59:59.500Z", "nanos": "2024-01-31T23:59:59.999999999Z", "pattern": "%a %b %c %d %e %f %H %h %i %j %k %l %M %m %p %r %S %T %U %v %W %w %x %Y %y %% %q", "text": "14:05:09"}
{"id": 2, "t": "2024-03-30T12:00:00Z", "pattern": "%D", "text": "2024-02-30"}
{"id": 3, "t": "2021-01-03T00:07:00Z", "pattern": "%U %u %V %v %X %x", "text": "2021-01-03 07:00:00"}
{"id": 4}

=== parts of a column
SELECT id, year(t) AS y, dayofweek(t) AS d, hour(t) AS h, microsecond(t) AS u, week(t, 3) AS w, extract(DAY_SECOND FROM t) AS e, last_day(t) AS l FROM fn_times
---
id | y    | d    | h    | u      | w    | e        | l
1  | 2024 | 4    | 23   | 500000 | 5    | 31235959 | 2024-01-31
2  | 2024 | 7    | 12   | 0      | 13   | 30120000 | 2024-03-31
3  | 2021 | 1    | 0    | 0      | 53   | 3000700  | 2021-01-31
4  | null | null | null | null   | null | null     | null

=== parts follow the time zone, also as group keys
source=fn_times | eval d = date(t), h = hour(t), m = date_format(t, '%b %H:%i'), s = strftime(t, '%H%z') | stats count() as c by d, h, m, s
@timezone Asia/Kolkata
---
c | d          | h    | m         | s
1 | null       | null | null      | null
1 | 2021-01-03 | 5    | Jan 05:37 | "05+0530"
1 | 2024-02-01 | 5    | Feb 05:29 | "05+0530"
1 | 2024-03-30 | 17   | Mar 17:30 | "17+0530"

=== a day keeps the clock across a change to summer time, and 24 hours do not
SELECT t + INTERVAL 1 DAY AS a, t + INTERVAL 24 HOUR AS b, timestampdiff(HOUR, t, adddate(t, 1)) AS c, timestampdiff(DAY, t, adddate(t, 1)) AS d FROM fn_times WHERE id = 2
@timezone Europe/Paris
---
a                   | b                   | c  | d
2024-03-31 13:00:00 | 2024-03-31 14:00:00 | 23 | 1

=== arithmetic on a column
SELECT t + INTERVAL 1 MONTH AS a, timestampadd(QUARTER, -id, t) AS b, timestampdiff(MONTH, t, '2024-02-29 23:59:59.9') AS c, datediff(t, '2024-01-01') AS d, unix_timestamp(t) AS e,
  from_unixtime(unix_timestamp(t)) = t AS f FROM fn_times WHERE id IN (1, 4)
---
a                     | b                     | c    | d    | e            | f
2024-02-29 23:59:59.5 | 2023-10-31 23:59:59.5 | 0    | 30   | 1706745599.5 | true
null                  | null                  | null | null | null         | null

=== nanoseconds are kept, and never round up
SELECT nanos + INTERVAL 1 DAY AS a, date(nanos) AS b, second(nanos) AS c, strftime(nanos, '%N') AS d, date_format(nanos, '%T') AS e FROM fn_times WHERE id = 1
---
a                             | b          | c  | d           | e
2024-02-01 23:59:59.999999999 | 2024-01-31 | 59 | "999999999" | "23:59:59"

=== a pattern means the same as a constant and in a field
SELECT date_format(t, pattern) AS a, date_format(t, pattern) = date_format(t, '%a %b %c %d %e %f %H %h %i %j %k %l %M %m %p %r %S %T %U %v %W %w %x %Y %y %% %q') AS b FROM fn_times
---
a                                                                                                               | b
Wed Jan 1 31 31 500000 23 11 59 031 23 11 January 01 PM 11:59:59 PM 59 23:59:59 04 05 Wednesday 3 2024 2024 24 % q | true
30th                                                                                                            | false
01 00 01 53 2021 2020                                                                                           | false
null                                                                                                            | null

=== times in a text field
SELECT id, hour(text) AS h, to_days(text) AS d, convert_tz(text, '+00:00', '-08:00') AS z FROM fn_times
---
id | h    | d      | z
1  | 14   | null   | null
2  | null | null   | null
3  | 7    | 738158 | 2021-01-02 23:00:00
4  | null | null   | null

=== a bound from now() reaches the cluster
source=fn_times | where t > now() - interval 100 year and earliest('-100y@y', t) and t < date_trunc('day', now()) | stats count() as c
@sends "size":0
---
c
3

=== str_to_date refuses dates that do not exist
SELECT str_to_date('30.2.2024', '%d.%m.%Y') AS a, str_to_date('May 1st 99 12:05 am', '%M %D %y %h:%i %p') AS b, str_to_date('2024', '%Y-%m') AS c
---
a    | b                   | c
null | 1999-05-01 00:05:00 | null

=== a fraction of an interval is refused
SELECT now() + INTERVAL 1.5 HOUR
@error whole number

=== a date out of range is an error
SELECT date_add(now(), INTERVAL 9000000000 YEAR)
@error out of range

=== so it is for a column
SELECT date_add(t, INTERVAL 9000000000 YEAR) FROM fn_times
@error overflow

=== a test of the date or the year becomes a range in the statement's zone
SELECT id FROM fn_times WHERE date(t) = '2024-02-01' OR year(t) < 2022
@timezone Asia/Kolkata
@sends 2024-01-31T18:30:00
---
id
1
3

=== each comparison keeps the whole of its day
SELECT id, date(t) = '2024-01-31' AS a, date(t) <= '2024-01-31' AS b, date(t) > '2024-01-31' AS c, CAST(t AS date) != '2024-03-30' AS d, year(t) >= 2024 AS e FROM fn_times
---
id | a     | b     | c     | d     | e
1  | true  | true  | false | true  | true
2  | false | false | true  | false | true
3  | false | true  | false | true  | false
4  | null  | null  | null  | null  | null

=== the last millisecond of a day is in it
source=fn_edges | where date(t) = '2024-01-31' | stats count() as c
@sends "range"
---
c
2

=== index fn_edges
@fields {"t": "date"}
{"t": "2024-01-30T23:59:59.999Z"}
{"t": "2024-01-31T00:00:00Z"}
{"t": "2024-01-31T23:59:59.999Z"}
{"t": "2024-02-01T00:00:00Z"}

=== the epoch of a time before 1970 is negative
makeresults | eval v = extract(epoch from '1969-12-31') | fields v
---
v
-86400.0

=== PM counts beside an hour of 24
makeresults | eval a = hour(str_to_date('01 PM', '%H %p')), b = hour(str_to_date('13 PM', '%H %p')), c = hour(str_to_date('12 AM', '%h %p')) | fields a, b, c
---
a  | b  | c
13 | 13 | 0

=== subtracting times points to the function for it
SELECT @timestamp - now() FROM t_events
@error expected a number.*timestampdiff

=== index time_nanos
@fields {"fine": "date_nanos", "coarse": "date"}
{"fine": "2026-01-05T10:00:00.123456789Z", "coarse": "2026-01-05T10:00:00.123Z"}
{"fine": "2026-01-05T10:00:00.123456Z", "coarse": "1500-01-05T10:00:00Z"}

=== every spelling of a timestamp keeps its nanoseconds
SELECT CAST(fine AS timestamp) AS kept FROM time_nanos
WHERE fine = TIMESTAMP '2026-01-05 10:00:00.123456789' AND fine = TIMESTAMP('2026-01-05 10:00:00.123456789')
  AND fine = CAST('2026-01-05 10:00:00.123456789' AS timestamp)
---
kept
2026-01-05 10:00:00.123456789

=== a timestamp with nanoseconds can bound a date that is out of their range
SELECT COUNT(*) FROM time_nanos WHERE coarse <= TIMESTAMP '2026-01-05 10:00:00.123000001'
@sends "range"
---
COUNT(*)
2

=== a 12-hour clock may show midnight as 00, and a null interval gives null
SELECT STR_TO_DATE('23-Oct-17 00:05', '%d-%b-%y %h:%i') AS midnight, DATE_ADD('2026-01-05', INTERVAL NULL DAY) AS unknown
---
midnight            | unknown
2017-10-23 00:05:00 | null
