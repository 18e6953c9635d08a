# Which requests are sent, and that the answer is the same without them.
=== index push_logs on main, eu
@fields {"id": "long", "at": "date", "service": "keyword", "status": "integer", "bytes": "long", "took": "double", "note": "text"}
@settings {"number_of_shards": 2}
{"id": 1, "at": "2026-01-01T00:10:00Z", "service": "cart", "status": 200, "bytes": 100, "took": 1.5, "note": "code=E1"}
{"id": 2, "at": "2026-01-01T00:50:00Z", "service": "cart", "status": 500, "bytes": 2500, "took": 9.5, "note": "code=E2"}
{"id": 3, "at": "2026-01-01T01:10:00Z", "service": "auth", "status": 503, "bytes": 2900, "took": 0.5, "note": "code=E1"}
{"id": 4, "at": "2026-01-01T02:10:00Z", "service": "auth", "status": 200, "bytes": 10, "took": 0.5, "note": "fine"}
{"id": 5, "at": "2026-01-02T02:10:00Z", "status": 200}

=== index push_many
@fields {"id": "long", "k": "keyword", "g": "long", "n": "long"}
@settings {"number_of_shards": 2}
@generate 30000 {"id": ${i}, "k": "k${i%3000}", "g": ${i%7}, "n": ${i/3000}}

=== index push_teams
@fields {"k": "keyword", "team": "keyword"}
{"k": "k1", "team": "red"}
{"k": "k2", "team": "blue"}

=== filter, sort and limit are one request with no point in time
source=push_logs | where status >= 500 and service = 'cart' | sort - bytes | head 1 | fields id
@sends 1x /_search
@sends {"range":{"status":{"gte":500}}}
@sends {"term":{"service":"cart"}}
@never-sends point_in_time
@explains The cluster does all the work
---
id
2

=== a negation leaves out the nulls
source=push_logs | where service != 'cart' | fields id
@sends {"exists":{"field":"service"}}
---
id
3
4

=== equalities become one list
SELECT id FROM push_logs WHERE status = 500 OR status = 503 OR status IN (404)
@sends {"terms":{"status":[500,503,404]}}
---
id
2
3

=== a fraction is compared with an integer exactly
SELECT id FROM push_logs WHERE status > 499.5 AND status <> 500.5 AND bytes < 99999999999999999999
@sends {"gt":499}
---
id
2
3

=== a constant is computed first
source=push_logs | where at >= date_sub(timestamp('2026-01-02 03:00:00'), interval 1 hour) and bytes > 2 * 50 or status = 499 + 1 | fields id
@sends "gte":"2026-01-02T02:00:00.000Z"
@sends {"gt":100}
---
id
2

=== a filter on a renamed and computed field
source=push_logs | rename status as s | eval failed = s >= 500 | where failed | stats count()
@sends {"range":{"status":{"gte":500}}}
@sends 1x /_search
---
count()
2

=== a filter after a limit stays after it
source=push_logs | sort id | head 2 | where status = 200 | fields id
@never-sends "term"
---
id
1

=== the rest of a filter is local, and says why
source=push_logs | where status = 200 and length(note) = 4 | head 1 | fields id
@sends {"term":{"status":200}}
@explains why: the filter length.*is tested locally
---
id
4

=== groups come from one request
source=push_logs | stats count() as n, sum(bytes) as b by service
@ordered
@sends 1x /_search
@sends "groups":{"terms"
@explains The cluster does all the work
---
n | b    | service
1 | null | null
2 | 2910 | auth
2 | 2600 | cart

=== a time span is a date histogram
source=push_logs | stats count() as n by span(at, 1d) as day
@sends date_histogram
---
n | day
4 | 2026-01-01 00:00:00
1 | 2026-01-02 00:00:00

=== a function of the minute is grouped by minutes
source=push_logs | eval h = hour(at) | stats count() as n by h
@timezone Asia/Kathmandu
@sends "fixed_interval":"60000ms"
---
n | h
1 | 5
2 | 6
2 | 7

=== a computed key is grouped by its inputs
source=push_logs | eval s = upper(service) | stats avg(bytes) as b, dc(status) as d by s
@sends composite
@sends 1x /_search
---
b      | d | s
null   | 1 | null
1455.0 | 2 | AUTH
1300.0 | 2 | CART

=== a quotient is a histogram
source=push_logs | eval kb = bytes / 1000 | stats count() as n by kb
@sends "interval":1000
---
n | kb
1 | null
2 | 0
2 | 2

=== conditions are counted in the cluster
source=push_logs | eval speed = case(took < 1, 'fast', took < 5, 'fair' else 'slow') | stats count() as n, sum(if(status >= 500, 1, 0)) as errors by speed
@sends "filters"
@sends 1x /_search
---
n | errors | speed
1 | 0      | fair
2 | 1      | fast
2 | 1      | slow

=== each cluster aggregates its own documents
source=push_logs, eu:push_logs | where status >= 500 | stats count() as n by _cluster
@sends 2x /_search
@never-sends "_source"
---
n | _cluster
2 | (local)
2 | eu

=== a filter on the cluster leaves the others alone
source=push_logs, eu:push_logs | where _cluster = 'eu' | stats count()
@sends 1x /_search
---
count()
5

=== groups past one page are read under a point in time
source=push_many | stats count() as n by k | stats count() as keys, min(n), max(n)
@page-size 700
@sends point_in_time
---
keys | min(n) | max(n)
3000 | 10     | 10

=== the top groups of many are exact
source=push_many | stats sum(id) as total by k | sort - total | head 2
@ordered
---
total  | k
164990 | k2999
164980 | k2998

=== ties among the top groups go by key
source=push_many | stats count() as n by k | sort - n | head 3
@ordered
---
n  | k
10 | k0
10 | k1
10 | k10

=== estimates say that they are
source=push_many | stats dc(g) as d
@needs pushdown
@approximate
@sends cardinality
@warning approximate
---
d
7

=== a subsearch becomes a list of terms
source=push_many | where k in [source=push_teams | fields k] | stats count()
@sends {"terms":{"k":["k1","k2"]}}
---
count()
20

=== a join asks the large side for the small side's keys
SELECT t.team, SUM(m.n) AS n FROM push_many m JOIN push_teams t ON m.k = t.k GROUP BY t.team
@sends {"terms":{"k":["k1","k2"]}}
@sends "groups":{"terms"
---
team | n
blue | 45
red  | 45

=== a filter on eventstats goes to the cluster
source=push_many | eventstats max(id) as last by g | where id = last | stats count(), min(id)
@sends 2x "pit":
---
count() | min(id)
7       | 29993

=== dedup before stats is a grouping
source=push_many | dedup g | stats count()
@sends "groups":{"terms"
---
count()
7

=== local steps stop reading once the limit is met
source=push_many | eval odd = id % 2 | where odd = 1 | head 3 | stats count()
@needs pushdown
@max-fetch 10000
---
count()
3

=== too much local work is refused, naming the step
source=push_many | streamstats sum(n) as running | stats max(running)
@max-fetch 10000
@error 30,000 documents.*--max-fetch

=== a plain export is not held to the fetch limit
source=push_many | fields id
@max-fetch 10000
@rows 30000
@distinct

=== a failure late in a long answer is a failure
source=push_many | sort id | eval big = if(id = 29990, 9223372036854775807, 0) + id | fields big
@error overflow

=== a failure late in a blocking answer is a failure
source=push_many | streamstats count() as c | eval big = if(c = 29990, 9223372036854775807, 0) + c | fields big
@error overflow

=== the latest row of each key is found without reading the others
source=push_many | sort - id | dedup g | stats count(), min(id), sum(n)
@max-fetch 100
@needs pushdown
---
count() | min(id) | sum(n)
7       | 29993   | 63

=== a floored quotient is a histogram
source=push_logs | eval bucket = floor(took / 2.0) | stats count() as n by bucket
@sends "interval":2.0
---
n | bucket
1 | null
3 | 0.0
1 | 4.0

=== the latest value of each group comes from a few documents
source=push_many | stats count() as rows, latest(k, id) as last, earliest(id, id) as first by g | head 2
@max-fetch 100
@needs pushdown
@sends top_hits
---
rows | last  | first | g
4286 | k2995 | 0     | 0
4286 | k2996 | 1     | 1

=== the top rows of each partition come from a few documents
SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY n ORDER BY id DESC) AS r FROM push_many WHERE n < 2) t WHERE r < 3
@sends top_hits
---
id
2998
2999
5998
5999

=== a filter on arithmetic is narrowed down by the cluster
source=push_many | where 100 - id / 10 > 99 | fields id | stats max(id), count()
@sends {"range":{"id":{"lte":21}}}
---
max(id) | count()
9       | 10

=== the first rows by arithmetic are found by the field
source=push_many | eval tens = id / 10 | sort - tens, id | head 2 | fields id
@max-fetch 100
@needs pushdown
@ordered
---
id
29990
29991

=== a constant factor leaves the aggregate
source=push_logs | stats sum(bytes * 8) as bits, avg(took / 2) as half, max(100 - bytes) as spare
@sends 1x /_search
@never-sends "groups"
---
bits  | half | spare
44080 | 1.5  | 90

=== index push_wide_a on main, eu
@fields {"id": "long"}
@settings {"number_of_shards": 2}
@generate 400 {"id": ${i}}

=== index push_wide_b on main, eu
@fields {"id": "long"}
@settings {"number_of_shards": 3}
@generate 300 {"id": ${i}}

=== index push_wide_c
@fields {"id": "long"}
@generate 50 {"id": ${i}}

=== index push_wide_d
@fields {"id": "long"}
@generate 7 {"id": ${i}}

=== a scan over many shards asks a few indices for each page
source=push_wide_* | fields _index, id
@page-size 40
@sends {"terms":{"_index":["push_wide_a"]}}
@rows 757
@distinct

=== and so across clusters
source=push_wide_*, eu:push_wide_* | fields _index, id
@page-size 40
@rows 1457
@distinct

=== a value counts as often as it has documents, which are not fetched
source=t_numbers | where n < 25
  | stats p0(hundred) as least, median(digit) as mid, p90(digit) as high, var_pop(digit) as spread,
      stddev_samp(hundred) as none, sum(digit / 2) as halves, avg(digit % 2) as odd, count(10 / digit) as defined
@never-sends "_source"
---
least | mid | high | spread | none | halves | odd  | defined
0     | 4   | 8    | 8.0    | 0.0  | 44     | 0.48 | 22

=== pairs of values are read from the documents
SELECT covar_pop(digit, digit) AS c FROM t_numbers WHERE n < 25
---
c
8.0
