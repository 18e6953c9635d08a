# KQL and Lucene's syntax as Kibana's manual writes them. The answers are worked out from the fixtures, by those manuals.

=== words in any order
FROM t_events | WHERE KQL("""message: timeout overloaded""") | KEEP id
---
id
2
5

=== a phrase
FROM t_events | WHERE KQL("""message: "failed: timeout"""") | KEEP id
---
id
2

=== free text
FROM t_events | WHERE KQL("""checkpoint or moved""") | KEEP id
---
id
6
8

=== ranges
FROM t_events | WHERE KQL("""status >= 400 and latency < 1000""") | KEEP id
---
id
2
4

=== a range of dates
FROM t_events | WHERE KQL("""@timestamp >= "2026-01-05T23:00:00" and @timestamp < now-1d/d""") | KEEP id
---
id
7
8

=== AND before OR
FROM t_events | WHERE KQL("""service: web and status: 404 or host: d1""") | KEEP id
---
id
4
6

=== NOT of a group
FROM t_events | WHERE KQL("""not status: (200 or 301) and service: *""") | KEEP id
---
id
2
4
5
6

=== all words of a group
FROM t_events | WHERE KQL("""message: (orders and not ok)""") | KEEP id
---
id
5

=== a wildcard
FROM t_events | WHERE KQL("""host: *1 and not service: a*""") | KEEP id
---
id
3
4
6

=== an escaped colon
FROM t_events | WHERE KQL("""client: 2001\:db8\:\:1""") | KEEP id
---
id
7

=== a missing operator
FROM t_events | WHERE KQL("""service: api status: 200""") | KEEP id
@error AND or OR

=== a nested query
FROM t_events | WHERE KQL("""a:{ b: 1 }""") | KEEP id
@error nested

=== lower-case operators
source=t_events service:api and not status:200 | fields id
---
id
2
5

=== a quoted number
source=t_events status:"404" | fields id
---
id
4

=== a comparison with spaces
source=t_events service:api status >= 500 | fields id
---
id
2
5

=== required and prohibited words
source=t_events message:(+get -ok -failed) | fields id
---
id
4
8

=== proximity
source=t_events message:"orders overloaded"~2 | fields id
---
id
5

=== a boost
source=t_events service:db^2 OR host:w2 | fields id
---
id
6
8

=== a leading wildcard in text
source=t_events message:*load* | fields id
---
id
5

=== everything
source=t_events *:* | fields id
---
id
1
2
3
4
5
6
7
8

=== a relative range
source=t_events @timestamp:[now-100y TO now] AND id:<3 | fields id
---
id
1
2

=== a range of text
source=t_events host:[d TO w1] | fields id
---
id
3
4
6

=== a day
source=t_events @timestamp:2026-01-06 | fields id
---
id
8

=== AND NOT
source=t_events status:[200 TO 399] AND NOT (service:api OR host:w2) | fields id
---
id
3

=== a quoted network
source=t_events client:"10.0.0.0/24" -status:200 | fields id
---
id
2
5

=== a misspelt field in a range
source=t_events stauts:[1 TO 2] | fields id
@error did you mean 'status'

=== a keyword below a text field
source=t_people name.keyword:Ada OR address.city:Lyon | fields id
---
id
1
3

=== a boolean and an array
source=t_people active:true skills:(sql OR js) | fields id
---
id
1
4

=== a colon in where
source=t_events | where service:db | fields id
---
id
6
