# The log formats that need no option. A line is tried against them in this order, so a format comes before a laxer one.
#
#   pattern  a regular expression with the groups time, status, endpoint or request ("GET /a HTTP/1.1"), and latency
#   json     or: the names of those values in a JSON object
#   w3c      or: the columns of the last "#Fields:" line, by their standard names
#   holds    a regular expression that a line must also match
#   alone    no line of another format counts in such a file
#   empty-status  what an empty status stands for
#   unit     of the latency: latency (milliseconds), seconds, micros or nanos. With caddy or w3c, each file tells it
#   sample   a request for /pay at 2024-01-15 08:22:03 UTC, with status 503 and, if there is a unit, 812 ms

# The fields come in any order. The endpoint may hold spaces, and ends where the next field begins.
- name: TP 10
  pattern: '^\s*+(?<time>\d\S*+(?: \d\S*+)?)\s++\w++(?=\s++\w++=)(?!.*\sstatus=.*\sstatus=)(?=.*?\sstatus=(?<status>\S*+))(?=(?:.*?\slatency_ms=(?<latency>[^\s,]*+(?:, ?[^\s,=]++(?!=))*+))?).*?\sendpoint=(?<endpoint>.*+)'
  unit: latency
  sample: 2024-01-15T08:22:03.000 ERROR endpoint=/pay status=503 latency_ms=812 zone=161

# The latency is the sum of the three processing times, which are -1 when no target answered.
- name: AWS load balancer
  pattern: '^(?:\w++ )?(?<time>\d{4}-\S++) \S++ \S++ \S++ (?<latency>[-\d.]++ [-\d.]++ [-\d.]++) (?<status>\S++) \S++ \S++ \S++ "(?<request>[^"]*+)'
  unit: seconds
  sample: 'h2 2024-01-15T08:22:03.000000Z app/shop/1 192.0.2.1:4000 192.0.2.9:80 0.002 0.809 0.001 503 503 30 400 "GET https://example.com:443/pay?id=7 HTTP/2.0" "curl"'

# "option httplog". The last of the five timers is the total.
- name: HAProxy
  pattern: '\[(?<time>\d[^\[\]]*+)] \S++ \S++ (?:[-\d]++/){4}(?<latency>[-+\d]++) (?<status>-?\d++) (?:[^"{]++|\{[^}]*+})*+"(?<request>[^"]*+)'
  unit: latency
  sample: 'Jan 15 08:22:03 lb haproxy[1]: 192.0.2.1:4000 [15/Jan/2024:08:22:03.000] web app/s1 1/0/2/800/812 503 400 - - ---- 1/1/0/0/0 0/0 {example.com} "GET /pay HTTP/1.1"'

# An application's own lines tell of the same requests again. The status is empty when a dyno was stopped (H24).
- name: Heroku router
  alone: yes
  empty-status: 0
  pattern: '(?<!\S)(?<time>\d{4}-\d\d-\d\dT\S++) (?:\S++ )?heroku(?:\[router]:| router)(?=.*?\sstatus=(?<status>\S*+))(?=(?:.*?\sservice=(?<latency>\S*+))?).*?\spath="?(?<endpoint>[^\s"]*+)'
  unit: latency
  sample: '2024-01-15T08:22:03.000000+00:00 heroku[router]: at=error code=H13 desc="Closed" method=GET path="/pay?id=7" host=example.com dyno=web.1 connect=1ms service=812ms status=503 bytes=0'

- name: Traefik
  pattern: '\[(?<time>\d[^\[\]]*+)] "(?<request>(?:[^"\\]++|\\.)*+)" (?<status>\S++) \S++ "[^"]*+" "[^"]*+" \d++ \S++ \S++ (?<latency>\d++)ms\s*+$'
  unit: latency
  sample: '192.0.2.1 - - [15/Jan/2024:08:22:03 +0000] "GET /pay HTTP/1.1" 503 17 "-" "curl" 42 "shop@docker" "http://192.0.2.9:80" 812ms'

# The common and combined formats. What follows the status is left alone: servers add fields there, in no fixed order.
- name: Apache or nginx
  pattern: '\[(?<time>\d[^\[\]]*+)] "(?<request>(?:[^"\\]++|\\.)*+)" (?<status>\S++)'
  sample: '192.0.2.1 - - [15/Jan/2024:09:22:03 +0100] "GET /pay?id=7 HTTP/1.1" 503 17 "-" "curl"'

# Its error logger repeats each failed request, with the same fields.
- name: Caddy
  holds: '^(?!.*"logger":\s*"(?!http\.log\.access))'
  json: {time: ts, endpoint: request.uri, status: status, latency: duration}
  unit: caddy
  sample: '{"level":"error","ts":1705306923.0004,"logger":"http.log.access","request":{"method":"GET","uri":"/pay?id=7"},"duration":0.812,"status":503}'

- name: Traefik JSON
  json: {time: StartUTC, endpoint: RequestPath, status: DownstreamStatus, latency: Duration}
  unit: nanos
  sample: '{"DownstreamStatus":503,"Duration":812000000,"RequestPath":"/pay","StartUTC":"2024-01-15T08:22:03.000000123Z"}'

# IIS, CloudFront, Tomcat and others.
- name: W3C
  w3c: yes
  unit: w3c
  sample: "#Fields: date time cs-method cs-uri-stem cs-uri-query sc-status time-taken\n2024-01-15 08:22:03 GET /pay id=7 503 812"
