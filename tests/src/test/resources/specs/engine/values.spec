# Values that the index does not show as they are: arrays, long keywords and huge numbers.
=== index odd_arrays
@fields {"id": "long", "tags": "keyword", "n": "long"}
{"id": 1, "tags": ["b", "a", "a"], "n": [5, 5, -20]}
{"id": 2, "tags": "a", "n": 5}
{"id": 3, "tags": ["c"], "n": [null, 9]}
{"id": 4, "tags": [], "n": null}

=== index odd_lengths
@fields {"id": "long", "s": {"type": "text", "fields": {"keyword": {"type": "keyword", "ignore_above": 3}}}, "short": {"type": "keyword", "ignore_above": 3}}
{"id": 1, "s": "ab", "short": "x"}
{"id": 2, "s": "abcdef", "short": "y"}
{"id": 3, "s": "zz", "short": "x"}

=== index odd_numbers
@fields {"n": "long", "z": "double", "signed": "integer"}
{"n": 9223372036854775807, "z": -0.0, "signed": -7}
{"n": -9223372036854775806, "z": 0.0, "signed": 7}
{"n": 9007199254740993, "z": 1.0, "signed": 3}

=== arrays are shown as stored, also after local work
source=odd_arrays | eval twice = id * 2 | sort twice | fields tags, n
@ordered
---
tags          | n
["b","a","a"] | [5,5,-20]
a             | 5
["c"]         | [null,9]
null          | null

=== a row counts once in the group of each distinct element
source=odd_arrays | stats count() as rows by n
---
rows | n
1    | null
1    | -20
2    | 5
1    | 9

=== aggregates take every element
source=odd_arrays | stats count() as rows, count(tags) as t, dc(tags) as d, sum(n) as s, max(tags) as m
---
rows | t | d | s | m
4    | 5 | 3 | 4 | c

=== arrays sort by their least element ascending and their greatest descending
source=odd_arrays | where id < 4 | sort - n, id | head 3 | fields id
@ordered
---
id
3
1
2

=== not equal is the negation of any element being equal
source=odd_arrays | where tags != 'a' | fields id
---
id
3

=== a scalar function takes an array of one
source=odd_arrays | where id > 1 | eval u = upper(tags) | fields u
---
u
A
C
null

=== a scalar function refuses more
source=odd_arrays | eval u = n + 1 | fields u
@error n holds an array.*mvexpand

=== with no long values, a capped keyword is grouped in one request
source=odd_lengths | stats count() as n by short
@sends 1x /_search
---
n | short
2 | x
1 | y

=== only the documents with long values are fetched
source=odd_lengths | stats count() as n by s
@sends 2x "pit":
---
n | s
1 | ab
1 | abcdef
1 | zz

=== a long value keeps its place in stored order
source=odd_lengths | where like(s, '%') | head 2 | fields id
@ordered
---
id
1
2

=== sums and extremes of longs never pass through a double
SELECT SUM(n) AS s, MAX(n) AS hi, MIN(n) AS lo FROM odd_numbers
---
s                | hi                  | lo
9007199254740994 | 9223372036854775807 | -9223372036854775806

=== a sum that does not fit is an error
SELECT SUM(n) FROM odd_numbers WHERE n > 0
@error overflow

=== both zeros are zero
SELECT COUNT(*) AS n FROM odd_numbers WHERE z = 0
---
n
2

=== quotients of negative numbers go towards zero
SELECT signed / 5 AS q, COUNT(*) AS n FROM odd_numbers GROUP BY 1
---
q  | n
-1 | 1
0  | 1
1  | 1

=== every unknown field is reported, and nothing that follows from them
source=odd_numbers | where nn > 1 and abs(zz) < 2
@error unknown field 'nn'.*unknown field 'zz'

=== index values_points
@fields {"at": "geo_point"}
{"at": {"lat": 1.5, "lon": 2.5}}
{"at": "3,4"}

=== a point has a latitude and a longitude
source=values_points | where at.lat > 2 | fields at.lon
---
at.lon
4.0

=== a subscript picks an element
source=t_people | where id = 3 | eval s = skills[1] | fields s
---
s
js

=== index values_epochs
@fields {"at": {"type": "date", "format": "yyyy-MM-dd HH:mm:ss||yyyy/MM/dd||epoch_second"}, "raw": {"type": "object", "enabled": false}}
{"at": "2024-02-29 10:00:00", "raw": {"n": 5}}
{"at": "2024/03/01"}
{"at": 1700000000.5}

=== a date may be an epoch with a fraction, beside a pattern
source=values_epochs | fields at
---
at
2024-02-29 10:00:00
2024-03-01 00:00:00
2023-11-14 22:13:20.5

=== index values_fractions on main, eu, old
@settings {"number_of_shards": 3}
@fields {"id": "long", "at": {"type": "date", "format": "dd/MM/yyyy||epoch_second"}, "o.at": "date", "days": {"type": "date", "format": "dd/MM/yyyy"}}
{"id": 1, "at": "02/03/2024", "days": ["03/03/2024", "02/03/2024"]}
{"id": 2, "at": 1700000000.5, "o": {"at": 1700000000000.5}}
{"id": 3, "at": [1700000009.25]}

=== an epoch with a fraction may stand beside a format that only the cluster reads
source=values_fractions | sort id | fields at
@ordered
---
at
2024-03-02 00:00:00
2023-11-14 22:13:20.5
["2023-11-14 22:13:29.25"]

=== an epoch with a fraction is read on a remote without its mapping
source=*:values_fractions | where id = 2 | fields at, o
@remote-schema remote
@allow-partial
@no-warnings
---
at                    | o
2023-11-14 22:13:20.5 | {"at":"2023-11-14 22:13:20"}
2023-11-14 22:13:20.5 | {"at":"2023-11-14 22:13:20"}

=== an array of dates is not reordered for the sake of such an epoch
source=values_fractions | fields at, days
@needs opensearch
@error array of dates in field days

=== a path below an unindexed object can be read, but is not mapped
source=values_epochs | insist raw.n::long | where raw.n = 5 | eval mapped = is_mapped("raw.n") | fields raw.n, mapped
---
raw.n:long | mapped
5          | false

=== a field that is both a key and an argument gives all its elements to each group
source=odd_arrays | where id < 3 | stats min(tags) as least, dc(id) as ids by tags
---
least | ids | tags
a     | 2   | a
a     | 1   | b

=== a picked value is shown as stored, whatever the page size
source=odd_arrays | where id + id = 6 or length(cast(id as string)) > 5 | stats first(tags) as t
@page-size 1
---
t
["c"]

=== index odd_wordless
@fields {"s": {"type": "text", "fields": {"keyword": {"type": "keyword", "ignore_above": 3}}}}
{"s": "a"}
{"s": ""}
{"s": "......"}
{}

=== text with no words is counted as a value
source=odd_wordless | where isnotnull(s) | stats count()
---
count()
3

=== and is read in pages as one
source=odd_wordless | where isnotnull(s)
@page-size 1
@rows 3

=== a value that cannot be converted is counted once, however often an aggregate uses it
source=t_numbers | head 3 | stats avg(label::double) as mean
@warning ^3 values of label
---
mean
null

=== repeating what was repeated has a limit too
SELECT length(repeat(repeat(repeat('ab', 1000), 1000), 1000))
@error more than 16 MB

=== a number that does not fit fails alike in a column and in a constant
makeresults count=1 | streamstats count() as n | eval i = cast(n * 3000000000 as int)
@error cannot convert '3000000000' to integer

=== a large double is cut alike in a column and in a constant
makeresults count=1 | streamstats count() as n | eval a = cast(n * 1.2345678901234567e18 as long), b = cast(1.2345678901234567e18 as long), c = (n * 1e19)::long | fields a, b, c
@warning could not be converted to long
---
a                   | b                   | c
1234567890123456768 | 1234567890123456768 | null
