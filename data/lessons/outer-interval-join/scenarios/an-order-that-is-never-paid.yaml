title: When does an unpaid order come out?
teaches: An unpaid order comes out only when both watermarks have passed it. A match is written at once. A row with no match waits until no payment can come, and so for the slower input.
fr:
  title: Quand une commande impayée sort-elle ?
  teaches: Une commande impayée ne sort que lorsque les deux watermarks l’ont dépassée. Une paire sort aussitôt. Une ligne sans paire attend qu’aucun paiement ne puisse plus venir. Elle dépend donc de l’entrée la plus lente.
steps:
  - orders: [{order_id: 1, ts: 08:00:10}, {order_id: 2, ts: 08:00:20}]
    payments: [{payment_id: 20, order_id: 2, ts: 08:00:30}]
  - orders: [{order_id: 3, ts: 08:06:00}]
  - idle
  - payments: [{payment_id: 30, order_id: 3, ts: 08:06:10}]
timing: exact
expect:
  written: [{order_id: 1, payment_id: null}, {order_id: 2, payment_id: 20}, {order_id: 3, payment_id: 30}]
