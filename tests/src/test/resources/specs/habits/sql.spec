# SQL as the manuals of Postgres, Trino, DuckDB and Elasticsearch write it. The answers are worked out from the fixtures, by those manuals.
@needs main

=== count_if with a window and a filter
SELECT count_if(status >= 500) AS a, count_if(id > 1) FILTER (WHERE host = 'a1') AS b FROM t_events HAVING count_if(id > 0) > 1
---
a | b
2 | 1

=== count_if over a window
SELECT id, count_if(status = 200) OVER (ORDER BY id) AS n FROM t_events WHERE id < 4
---
id | n
1 | 1
2 | 1
3 | 2

=== a chain of arrows
SELECT (message->'order'->>'n')::int + 1 AS n, message #>> '{tags,1}' AS t, message->'psp' AS j FROM '${dir}/events.ndjson' WHERE message->>'psp' = 'west'
---
n | t | j
13 | b | "\"west\""

=== an arrow into an object
SELECT address->>'city' AS c FROM t_people WHERE id = 2
---
c
Ghent

=== json_extract_scalar
SELECT json_extract_scalar(message, '$.tags[0]') AS t FROM '${dir}/events.ndjson' WHERE id = 4
---
t
a

=== tildes
SELECT id FROM t_events WHERE message ~* '^post' AND message !~ 'ok$'
---
id
5

=== regexp_extract as a key
SELECT regexp_extract(message, '^(\w+) /', 1) AS verb, count(*) AS n FROM t_events GROUP BY verb
---
verb | n
GET | 5
POST | 2
null | 1

=== substring from a pattern
SELECT substring(message from '/users/([0-9]+)') AS u FROM t_events WHERE id = 2
---
u
"2"

=== regexp_replace with flags
SELECT regexp_replace(message, '[A-Z]', '_', 'g') AS m FROM t_events WHERE id = 3
---
m
___ /home ok

=== a subscript of regexp_match is refused
SELECT (regexp_match(message, '(\w+)'))[1] FROM t_events
@error regexp_extract

=== another dialect's array counts from 1
SELECT string_split(message, ' ')[1] AS a, (string_to_array(message, ' '))[2] AS b FROM t_events WHERE id = 3
---
a | b
GET | /home

=== ANY of an array
SELECT id FROM t_events WHERE status = ANY(ARRAY[404, 301])
---
id
4
8

=== ILIKE ANY
SELECT id FROM t_events WHERE message ILIKE ANY (ARRAY['%TIMEOUT%', '%moved'])
---
id
2
8

=== time_bucket with a string
SELECT time_bucket('12 hours', @timestamp) AS b, count(*) AS n FROM t_events GROUP BY 1
---
b | n
2026-01-05 00:00:00 | 5
2026-01-05 12:00:00 | 2
2026-01-06 00:00:00 | 1

=== time_bucket counts days from its own origin
SELECT time_bucket(INTERVAL '7 days', TIMESTAMP '2026-01-08 10:00:00') AS w, time_bucket(INTERVAL '3 months', TIMESTAMP '2026-05-02 00:00:00') AS q
---
w | q
2026-01-05 00:00:00 | 2026-04-01 00:00:00

=== date_bin
SELECT date_bin('15 minutes', @timestamp, TIMESTAMP '2001-01-01 00:05:00') AS b FROM t_events WHERE id = 3
---
b
2026-01-05 10:05:00

=== HISTOGRAM of times
SELECT HISTOGRAM(@timestamp, INTERVAL 1 DAY) AS h, COUNT(*) AS c FROM t_events GROUP BY h
---
h | c
2026-01-05 00:00:00 | 7
2026-01-06 00:00:00 | 1

=== TODAY and casts of intervals
SELECT count(*) AS n FROM t_events WHERE @timestamp < TODAY() - INTERVAL 2 DAYS AND @timestamp < now() - '1 hour'::interval
---
n
8

=== an interval of two units
SELECT TIMESTAMP '2026-01-05 10:00:00' + INTERVAL '1 hour 30 minutes' AS t
---
t
2026-01-05 11:30:00

=== the epoch of a difference
SELECT EXTRACT(EPOCH FROM max(@timestamp) - min(@timestamp)) AS s FROM t_events
---
s
51300.0

=== to_char
SELECT to_char(@timestamp, 'YYYY-MM-DD"T"HH12:MI:SS.MS AM, FMDay') AS t FROM t_events WHERE id = 2
---
t
2026-01-05T10:00:30.250 AM, Monday

=== Trino's date arithmetic
SELECT date_diff('minute', date_add('hour', -1, @timestamp), @timestamp) AS m, to_unixtime(@timestamp) AS u FROM t_events WHERE id = 1
---
m | u
60 | 1767607200.0

=== a Java pattern in date_format is refused
SELECT date_format(@timestamp, 'yyyy-MM-dd') FROM t_events
@error format_datetime

=== Elasticsearch's date functions
SELECT DATETIME_FORMAT(@timestamp, 'dd/MM') AS d, DATE_PART('hours', @timestamp) AS h, DAY_NAME(@timestamp) AS n, DATEDIFF('days', '2026-01-05 23:00:00', @timestamp) AS x FROM t_events WHERE id = 8
---
d | h | n | x
06/01 | 0 | Tuesday | 1

=== FIRST with a sort key
SELECT FIRST(host, latency) AS f, LAST(host, latency) AS l, max_by(id, bytes) AS b FROM t_events
---
f | l | b
d1 | a1 | 3

=== mode within a group
SELECT mode() WITHIN GROUP (ORDER BY service) AS m, approx_distinct(host) AS h FROM t_events
---
m | h
api | 5

=== quantiles
SELECT quantile_cont(bytes, 0.25) AS q, percentile_cont(0.5) WITHIN GROUP (ORDER BY status) AS m FROM t_events
---
q | m
64.0 | 301.0

=== arrays
SELECT id FROM t_people WHERE contains(skills, 'sql') AND cardinality(skills) > 2 AND element_at(skills, -1) = 'sql'
---
id
3

=== len of a list
SELECT len(string_split(message, ' ')) AS n FROM t_events WHERE id = 3
---
n
3

=== parts of a URL
SELECT url_extract_path(u) AS p, url_extract_parameter(u, 'q') AS q FROM (SELECT '/find?q=a+b&n=1' AS u) AS t
---
p | q
/find | a b

=== a rounded share
SELECT round(100.0 * count(*) FILTER (WHERE status >= 500) / nullif(count(*), 0), 1) AS p, round(avg(id)::numeric, 1) AS a FROM t_events
---
p | a
25.0 | 4.5

=== casts by Postgres's names
SELECT status::text AS s, id::float / 2 AS f, latency::double precision AS d FROM t_events WHERE id = 1
---
s | f | d
"200" | 0.5 | 12.5

=== days from a date, and epoch_ms both ways
SELECT DATE '2026-01-05' - 7 AS d, epoch_ms(1767607200000) AS t, epoch_ms(@timestamp) AS n FROM t_events WHERE id = 1
---
d | t | n
2025-12-29 | 2026-01-05 10:00:00 | 1767607200000

=== SCORE with no arguments
SELECT id FROM t_events WHERE MATCH(message, 'orders ok') ORDER BY SCORE() DESC LIMIT 1
---
id
7

=== a field in double quotes is told to take backticks
SELECT date_trunc('hour', "@timestamp") FROM t_events
@error for the field, write @timestamp

=== INSERT hears that crossq only reads
INSERT INTO t_events (id) VALUES (1)
@error only reads

=== CREATE hears it too
CREATE TABLE copy AS SELECT id, count(*) FROM t_events GROUP BY 1
@error only reads
