package tidemark.intake.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Fixtures;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.Unreadable;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;

class LogLinesTest {
    static Stream<LineFormat> formats() {
        return LineFormat.KNOWN.stream();
    }

    /** Every sample is the same request, as far as its format can tell it. */
    @ParameterizedTest
    @MethodSource("formats")
    void eachFormatReadsItsSample(LineFormat format, @TempDir Path folder) throws IOException, Unreadable {
        Format.Opened opened =
                Fixtures.LOG_FILES.open(Raw.of(Files.writeString(folder.resolve("sample"), format.sample())));
        opened.entries().close();
        Request request = read(Reading.USUAL, format.sample());

        assertThat(opened.name()).isEqualTo(format.name());
        assertThat(request.time()).isBetween(Fixtures.at("08:22:03"), Fixtures.at("08:22:03.999"));
        assertThat(request).isEqualTo(new Request(request.time(), "/pay", 503, format.unit() == null ? null : 812));
    }

    /** The second line tells of the same request as the first. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Caddy         | {"ts":1705306923.0,"logger":"http.log.error","request":{"uri":"/pay"},"duration":0.8,"status":503}
            Heroku router | 2024-01-15T08:22:03+00:00 app[web.1]: h - - [15/Jan/2024:08:22:03 +0000] "GET /pay HTTP/1.1" 503 17
            """)
    void aRequestThatIsLoggedTwiceCountsOnce(String name, String echo, @TempDir Path folder) throws IOException {
        String sample = formats()
                .filter(format -> format.name().equals(name))
                .findFirst()
                .orElseThrow()
                .sample();
        Path file = Files.write(folder.resolve("both.log"), List.of(echo, sample, echo));

        assertThat(Fixtures.entries(Fixtures.LOG_FILES, file))
                .hasExactlyElementsOfTypes(Entry.Rejected.class, Entry.Accepted.class, Entry.Rejected.class);
    }

    @Test
    void aLineInASecondFormatCountsAndIsRemarked(@TempDir Path folder) throws IOException {
        String course = Fixtures.logLine("08:00:00", "/a", 200);
        Path file = Files.write(
                folder.resolve("mixed.log"),
                List.of(course, "h - - [15/Jan/2024:08:22:03 +0000] \"GET /b HTTP/1.1\" 200 3", course));

        assertThat(Fixtures.entries(Fixtures.LOG_FILES, file))
                .map(entry -> ((Entry.Accepted) entry).remarks().contains("otherFormat"))
                .containsExactly(false, true, false);
    }

    @Test
    void cloudFrontsSecondsAreKnownWithoutItsEdgeColumn() throws Unreadable {
        String log = "#Fields: date time cs-uri-stem sc-status time-taken\n2024-01-15\t08:22:03\t/a\t200\t0.812";

        assertThat(read(Reading.USUAL, log).latency()).isEqualTo(812);
    }

    @Test
    void aLongUrlUnderAPatternIsNoCrash() throws Unreadable {
        String url = "/" + "a".repeat(7_000);

        assertThat(read(
                                pattern("^(?<time>\\d+) \"(?<endpoint>(?:[^\"\\\\]|\\\\.)*)\" (?<status>\\d+)"),
                                "1705306923 \"" + url + "\" 200")
                        .endpoint())
                .isEqualTo(url);
    }

    private static Reading pattern(String pattern) {
        return new Reading(pattern, null, null, null, null);
    }

    private static Request read(Reading reading, String line) throws Unreadable {
        try {
            Path file = Files.write(Files.createTempFile("tidemark-test", ".log"), line.getBytes(UTF_8));
            Entry entry = Fixtures.entries(new LogFiles(reading), file).get(0);
            Files.delete(file);
            if (entry instanceof Entry.Rejected bad) {
                throw new Unreadable(bad.reason());
            }
            return LogFormat.read(((Entry.Accepted) entry).record());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2024-01-15T08:22:03.120 ERROR endpoint=/pay status=503 latency_ms=812 zone=161       | 08:22:03.120 | /pay   | 503 | 812
            2024-01-15T09:22:03.1209+01:00 WARNING endpoint=/pay?id=7 status=404 latency_ms=1.5  | 08:22:03.120 | /pay   | 404 | 2
            2024-01-15 08:22:03,5 INFO endpoint=/a b status=200                                  | 08:22:03.500 | /a b   | 200 |
            2024-01-15T08:22:03.120 INFO  endpoint=/a b=c status=200 method=GET latency_ms=8     | 08:22:03.120 | /a     | 200 | 8
            2024-01-15T08:22:03.120 INFO  endpoint=https://shop.example/a status=0 latency_ms=-1 | 08:22:03.120 | /a     | 0   |
            2024-01-15T08:22:03.120 INFO  endpoint=/a status=502 latency_ms=1e99                 | 08:22:03.120 | /a     | 502 |
            2024-01-15T08:22:03.120 INFO  status=200 zone=1 latency_ms=8 endpoint=/a=b           | 08:22:03.120 | /a=b   | 200 | 8
            2024-01-15T08:22:03.120 INFO  endpoint=/a status=502 latency_ms=100,200              | 08:22:03.120 | /a     | 502 |
            2024-01-15T08:22:03.120 INFO  endpoint=/a status=502 latency_ms=12,30                | 08:22:03.120 | /a     | 502 |
            2024-01-15T08:22:03.120 INFO  endpoint=/a user[id]=3 status=200 latency_ms=1m2.5s    | 08:22:03.120 | /a     | 200 | 62500
            2024-01-15T08:22:03.120 INFO  endpoint="/a" status=200 latency_ms=8                  | 08:22:03.120 | /a     | 200 | 8
            2024-01-15T08:22:03Z heroku[router]: at=error code=H24 path="/a" service=9ms status= | 08:22:03     | /a     | 0   | 9
            h - - [15/Jan/2024:08:22:03 +0000] "CONNECT example.com:443 HTTP/1.1" 405 0          | 08:22:03     | -      | 405 |
            ::1 - - [15/Jan/2024:03:22:03 -0500] "GET /x?q=1 HTTP/1.1" 502 17                    | 08:22:03     | /x     | 502 |
            h - u [15/Jan/2024:08:22:03 +0000] "POST /a b HTTP/2.0" 200 3 0.056 "-" "cut off     | 08:22:03     | /a b   | 200 |
            h - - [15/Jan/2024:08:22:03 +0000] "GET /say\\"hi HTTP/1.1" 200 -                    | 08:22:03     | /say\\"hi | 200 |
            h - - [15/Jan/2024:08:22:03 +0000] "-" 408 0 "-" "-"                                 | 08:22:03     | -      | 408 |
            """)
    void readsKnownFormats(String line, String time, String endpoint, int status, Integer latency) throws Unreadable {
        assertThat(read(Reading.USUAL, line)).isEqualTo(new Request(Fixtures.at(time), endpoint, status, latency));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello                                                                  | --pattern reads other formats
            2024-01-15T24:00:00.000 INFO  endpoint=/a status=200 latency_ms=1 | is not a time
            2024-01-15T08:60:00.000 INFO  endpoint=/a status=200 latency_ms=1 | is not a time
            2024-01-15T08:00:0:.000 INFO  endpoint=/a status=200 latency_ms=1 | is not a time
            2024-02-30T08:00:00.000 INFO  endpoint=/a status=200 latency_ms=1      | is not a time
            1969-12-31T08:00:00.000 INFO  endpoint=/a status=200 latency_ms=1      | outside the years 1970 to 9998
            2024-01-15T08:00:00.000 INFO  endpoint=/a status=20                    | is not three digits
            2024-01-15T08:00:00.000 INFO  endpoint=/caf\uFFFD status=200 latency_ms=1 | not UTF-8
            """)
    void rejectsWithTheReason(String line, String reason) {
        assertThatThrownBy(() -> read(Reading.USUAL, line))
                .isInstanceOf(Unreadable.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aPatternNamesItsGroups() throws Unreadable {
        Reading lines = pattern("^(?<time>\\S+) (?P<status>\\d+) (?<endpoint>\\S+) (?<seconds>\\S+)");

        assertThat(read(lines, "1705306923.1209 500 /a?b 0.056"))
                .isEqualTo(new Request(Fixtures.at("08:22:03.120"), "/a", 500, 56));
        assertThatThrownBy(() -> LineFormat.of("(?<time>.*) (?<status>.*)"))
                .hasMessageContaining("no group (?<endpoint>");
        assertThatThrownBy(() -> LineFormat.of("(?<time>")).hasMessageContaining("not a regular expression");
    }

    /** About a third of these lines stay readable, so a reader that rejects everything fails here too. */
    @Property(seed = "1", tries = 5_000)
    void anyLineIsARecordOrARejectionWithAReason(@ForAll("damagedLines") String line) {
        try {
            Request request = read(Reading.USUAL, line);
            assertThat(request.endpoint()).isNotBlank().doesNotContain("?");
            assertThat(LogFormat.read(LogFormat.write(request))).isEqualTo(request);
            Statistics.collect("record");
        } catch (Unreadable rejection) {
            assertThat(rejection.reason()).isNotBlank();
            Statistics.collect("rejection");
        }
        Statistics.coverage(lines ->
                List.of("record", "rejection").forEach(kind -> lines.check(kind).percentage(share -> share > 20)));
    }

    @Provide
    Arbitrary<String> damagedLines() {
        Arbitrary<String> whole = Arbitraries.of(
                "2024-01-15T08:22:03.120 ERROR endpoint=/payment status=503 latency_ms=812 zone=161",
                "192.0.2.1 - - [17/May/2015:10:05:03 +0000] \"GET /a?b=c HTTP/1.1\" 200 203 \"-\" \"curl\"");
        Arbitrary<String> inserted = Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(4).excludeChars('\n', '\r'),
                Arbitraries.of("99999999999", " status=", "-", "+19:00", "\"", "?"));
        return Combinators.combine(
                        whole,
                        Arbitraries.integers().between(0, 80),
                        Arbitraries.integers().between(0, 6),
                        inserted)
                .as((line, at, removed, text) ->
                        line.substring(0, at) + text + line.substring(Math.min(line.length(), at + removed)));
    }
}
