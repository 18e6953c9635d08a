# Work whose cost must follow the answer, and not the size of the source.
=== index narrow_values
@settings {"number_of_shards": 2}
@fields {"g": "keyword", "v": "long", "few": "integer", "f": "double", "t": {"type": "date", "format": "epoch_second"}}
@generate 9000 {"g": "g${i%3}", "v": ${i}, "few": ${i%10}, "f": -${i}.5, "t": "${i}"}
{"g": "empty"}

=== index narrow_drift
@fields {"g": "keyword", "v": "integer"}
@generate 3000 {"g": "g0", "v": -${i}}

=== index narrow_text
@fields {"id": "long", "message": "text", "stemmed": {"type": "text", "analyzer": "stop"}}
{"id": 1, "message": "Retry after TIMEOUT of 3s", "stemmed": "after the timeout"}
{"id": 2, "message": "thereafter timeouts grew"}
{"id": 3, "message": "timeout after all"}
{"id": 4, "message": ["ok", "user=ann.lee/login"]}
{"id": 5, "message": "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxneedle"}
{"id": 6, "message": "***"}

=== index narrow_day1
@fields {"t": "date", "code": "integer", "labels": {"properties": {"one": {"type": "keyword"}}}, "first": "long"}
{"t": "2024-01-01", "code": "200", "labels": {"one": 1}, "first": "7"}

=== index narrow_day2
@fields {"t": "date", "code": "long", "labels": {"properties": {"two": {"type": "long"}}}, "second": "boolean"}
{"t": "2024-01-02", "code": 5000000000, "labels": {"two": "2"}, "second": "true"}

=== index narrow_unmapping
@mappings {"dynamic": false}
@fields {"t": "date"}
{"t": "2024-01-03", "first": 9}

=== a percentile of few values takes one search
source=narrow_values | stats p90(few) as p, count() as n
@sends 1x /_search
---
p | n
9 | 9001

=== a percentile of many values is bracketed, in each group
source=narrow_values | stats percentile(v, 95) as high, median(v) as middle, percentile(f, 10) as low, count() as n by g
@sends "percentiles"
@never-sends "after"
@never-sends "_source"
---
high | middle | low     | n    | g
null | null   | null    | 1    | empty
8550 | 4500   | -8097.5 | 3000 | g0
8551 | 4501   | -8098.5 | 3000 | g1
8552 | 4502   | -8099.5 | 3000 | g2

=== and in each span of time
source=narrow_values | where isnotnull(t) | stats percentile(v, 0) as least, p99(v) as high by span(t, 1h) | fields least, high
@sends "percentiles"
@never-sends "after"
---
least | high
0     | 3564
3600  | 7164
7200  | 8982

=== and over indices whose values have nothing in common
source=narrow_values, narrow_drift | where g = 'g0' | stats p25(v) as low, median(v) as middle, p75(v) as high
---
low   | middle | high
-1499 | 0      | 4500

=== LIKE on text reads only the documents with its words
source=narrow_text | where like(message, '%after timeout%') | fields id
@sends "prefix":{"message":"timeout"}
---
id
1
2

=== so does equality
source=narrow_text | where message in ('timeout after all', 'user=ann.lee/login') | fields id
@sends "term":{"message":"login"}
---
id
3
4

=== a part of a word is found, even where the analyzer has cut the word
source=narrow_text | where like(message, '%needle%') or like(message, '%n.le%') | fields id
---
id
4
5

=== and when it is all that is sought
source=narrow_text | where like(message, '%needle%') | fields id
@sends "regexp"
---
id
5

=== text with no words, or with another analyzer, is not narrowed
source=narrow_text | where message = '***' or stemmed = 'after the timeout' | fields id
---
id
1
6

=== indices that differ only in what is read share a search
source=narrow_day* | sort - t | head 5 | fields code, labels, first, second
@ordered
@sends 1x /_search
---
code       | labels      | first | second
5000000000 | {"two":2}   | null  | true
200        | {"one":"1"} | 7     | null

=== but a field stays null in an index that stores it unmapped
source=narrow_day1, narrow_unmapping | sort t | fields first
@ordered
---
first
7
null

=== index narrow_keys
@settings {"number_of_shards": 2}
@fields {"k": "keyword", "n": "long"}
@generate 60000 {"k": "k${i%12000}", "n": ${i%12000}}
@generate 90 {"k": "hot${i/60}", "n": 0}
{"n": 1}

=== many groups whose order does not matter come in partitions
source=narrow_keys | stats count() as c, sum(n) as s by k | stats count() as groups, sum(c) as documents, max(s) as most
@sends "num_partitions"
@never-sends "composite"
---
groups | documents | most
12003  | 60091     | 59995

=== the most frequent of many take one search, if no other can catch up
source=narrow_keys | stats count() as c by k | sort - c | head 2
@ordered
@sends 1x /_search
---
c  | k
60 | hot0
30 | hot1

=== and where others might, all are counted
source=narrow_keys | stats count() as c by k | sort - c, - k | head 3
@ordered
---
c  | k
60 | hot0
30 | hot1
5  | k9999
