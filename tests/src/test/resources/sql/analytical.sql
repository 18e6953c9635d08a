-- Long queries over a small wholesale schema. Each must mean the same to DuckDB, so none divides whole numbers.

SELECT flag, mode, SUM(quantity) AS q, SUM(price * (1 - discount)) AS net, AVG(discount) AS d, COUNT(*) AS n
FROM an_line WHERE shipped <= DATE '2025-12-01' - INTERVAL 90 DAY GROUP BY flag, mode ORDER BY flag, mode;

SELECT s.name, n.name AS nation, p.id, ps.cost
FROM an_part p, an_supplier s, an_stock ps, an_nation n
WHERE p.id = ps.part AND s.id = ps.supplier AND p.size < 25 AND p.kind LIKE '%steel' AND s.nation = n.id
  AND n.region = 'r1' AND ps.cost = (
    SELECT MIN(cost) FROM an_stock, an_supplier s2, an_nation n2
    WHERE p.id = part AND s2.id = supplier AND s2.nation = n2.id AND n2.region = 'r1')
ORDER BY ps.cost DESC, p.id, s.name LIMIT 20;

SELECT l.ord, SUM(l.price * (1 - l.discount)) AS revenue, o.priority
FROM an_customer c, an_order o, an_line l
WHERE c.segment = 'g1' AND c.id = o.customer AND l.ord = o.id AND o.placed < '2025-07-15' AND l.shipped > '2025-03-15'
GROUP BY l.ord, o.priority ORDER BY revenue DESC, l.ord LIMIT 10;

SELECT priority, COUNT(*) AS n FROM an_order o
WHERE placed >= DATE '2025-02-01' AND placed < DATE '2025-02-01' + INTERVAL 6 MONTH
  AND EXISTS (SELECT * FROM an_line WHERE ord = o.id AND shipped > o.placed)
GROUP BY priority ORDER BY priority;

SELECT seller, buyer, m, SUM(volume) AS revenue FROM (
  SELECT n1.name AS seller, n2.name AS buyer, EXTRACT(MONTH FROM shipped) AS m, l.price * (1 - discount) AS volume
  FROM an_supplier s, an_line l, an_order o, an_customer c, an_nation n1, an_nation n2
  WHERE s.id = l.supplier AND o.id = l.ord AND c.id = o.customer AND s.nation = n1.id AND c.nation = n2.id
    AND ((n1.name = 'n1' AND n2.name = 'n2') OR (n1.name = 'n2' AND n2.name = 'n1'))) AS shipping
GROUP BY seller, buyer, m ORDER BY 1, 2, 3;

SELECT part, SUM(cost * units) AS worth FROM an_stock ps JOIN an_supplier s ON ps.supplier = s.id
WHERE s.nation IN (SELECT id FROM an_nation WHERE region = 'r0') GROUP BY part
HAVING SUM(cost * units) > (SELECT SUM(cost * units) * 0.005 FROM an_stock) ORDER BY worth DESC, part;

SELECT n, COUNT(*) AS customers FROM (
  SELECT c.id, COUNT(o.id) FROM an_customer c LEFT OUTER JOIN an_order o ON c.id = o.customer AND o.priority NOT LIKE '%2'
  GROUP BY c.id) AS per_customer (id, n)
GROUP BY n ORDER BY customers DESC, n DESC;

SELECT 100.0 * SUM(CASE WHEN kind LIKE 'plain%' THEN l.price * (1 - discount) ELSE 0 END) / SUM(l.price * (1 - discount))
FROM an_line l, an_part p WHERE l.part = p.id AND shipped BETWEEN '2025-03-01' AND '2025-09-01';

WITH revenue (supplier, total) AS (SELECT supplier, SUM(quantity) FROM an_line WHERE mode <> 'm0' GROUP BY supplier)
SELECT s.id, s.name, total FROM an_supplier s, revenue
WHERE s.id = supplier AND total = (SELECT MAX(total) FROM revenue) ORDER BY s.id;

SELECT kind, COUNT(DISTINCT supplier) AS suppliers FROM an_stock, an_part p
WHERE p.id = part AND size IN (3, 9, 14, 19, 23, 36, 45, 49) AND supplier NOT IN (SELECT id FROM an_supplier WHERE name LIKE '%3')
GROUP BY kind ORDER BY suppliers DESC, kind;

SELECT SUM(l.price) / 7.0 FROM an_line l, an_part p
WHERE p.id = l.part AND p.size > 10 AND quantity < (SELECT 0.5 * AVG(quantity) FROM an_line WHERE part = p.id);

SELECT c.name, o.id, SUM(quantity) AS q FROM an_customer c, an_order o, an_line l
WHERE o.id IN (SELECT ord FROM an_line GROUP BY ord HAVING SUM(quantity) > 150) AND c.id = o.customer AND o.id = l.ord
GROUP BY c.name, o.id ORDER BY q DESC, o.id LIMIT 15;

SELECT SUM(l.price) FROM an_line l, an_part p
WHERE (p.id = l.part AND size BETWEEN 1 AND 15 AND quantity <= 11 AND mode IN ('m1', 'm2'))
   OR (p.id = l.part AND size > 30 AND quantity >= 20 AND flag = 'f0');

SELECT s.name FROM an_supplier s, an_nation n
WHERE s.id IN (
  SELECT supplier FROM an_stock ps
  WHERE part IN (SELECT id FROM an_part WHERE kind LIKE 'plain%')
    AND units > (SELECT 0.5 * SUM(quantity) FROM an_line l WHERE l.part = ps.part AND l.supplier = ps.supplier))
  AND s.nation = n.id AND n.region <> 'r2' ORDER BY s.name;

SELECT s.name, COUNT(*) AS waits FROM an_supplier s, an_line l1, an_order o
WHERE s.id = l1.supplier AND o.id = l1.ord AND l1.flag = 'f1'
  AND EXISTS (SELECT * FROM an_line l2 WHERE l2.ord = l1.ord AND l2.supplier <> l1.supplier)
  AND NOT EXISTS (SELECT * FROM an_line l3 WHERE l3.ord = l1.ord AND l3.supplier <> l1.supplier AND l3.flag = 'f1')
GROUP BY s.name ORDER BY waits DESC, s.name;

SELECT code, COUNT(*) AS n, SUM(balance) AS total FROM (
  SELECT SUBSTRING(name FROM 1 FOR 2) AS code, balance FROM an_customer c
  WHERE balance > (SELECT AVG(balance) FROM an_customer WHERE balance > 0) * 0.1
    AND NOT EXISTS (SELECT * FROM an_order WHERE customer = c.id)) AS idle
GROUP BY code ORDER BY code;

WITH monthly AS (
  SELECT c.segment, EXTRACT(MONTH FROM o.placed) AS m, SUM(l.quantity) AS q
  FROM an_customer c JOIN an_order o ON c.id = o.customer LEFT JOIN an_line l ON l.ord = o.id GROUP BY 1, 2)
SELECT segment, m, q, SUM(q) OVER (w ROWS 2 PRECEDING) AS recent, q - LAG(q) OVER w AS change
FROM monthly WINDOW w AS (PARTITION BY segment ORDER BY m)
QUALIFY RANK() OVER (PARTITION BY segment ORDER BY q DESC) <= 3 ORDER BY segment, m;

SELECT n.region, COUNT(x.nation) AS shared, COUNT(*) AS every FROM an_nation n FULL JOIN (
  (SELECT nation FROM an_supplier WHERE id < 9 INTERSECT SELECT nation FROM an_customer WHERE balance < 0)
  UNION ALL SELECT 99) x ON x.nation = n.id
GROUP BY n.region ORDER BY n.region;
