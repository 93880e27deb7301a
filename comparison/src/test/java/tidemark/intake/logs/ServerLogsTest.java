package tidemark.intake.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Fixtures;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Entry;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;

/** What one line does not tell: the unit of its latency, or whether the request had a path. */
class ServerLogsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.812 0.12 2 0          | 812 120 2000 0
            1.812345678 2.5         | 1812 2500
            812 120 0 30000         | 812 120 0 30000
            812000000 45000 0       | 812 0 0
            "812ms" "1.5s" "45.1µs" | 812 1500 0
            """)
    void caddysUnitShowsInItsFirstLines(String durations, String millis) throws IOException {
        assertThat(latencies(Reading.USUAL, caddy(durations))).isEqualTo(millis);
    }

    @ParameterizedTest
    @CsvSource({"0, 2500, 2500", "0, 0.0156, 16", "7, 45000000, 45000000"})
    void aLaterDurationHasTheUnitOfTheFirstOnes(String first, String later, String millis) throws IOException {
        assertThat(latencies(Reading.USUAL, caddy(fifty(first) + later))).endsWith(" " + millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"30000 45000", "812.5 120.25", "0.812 0.12 812"})
    void caddysUnitIsAskedForIfItCouldBeTwo(String durations) {
        assertThatThrownBy(() -> latencies(Reading.USUAL, caddy(durations)))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("server.log:", "--fields time=ts,endpoint=request.uri,latency=duration");
    }

    @ParameterizedTest
    @CsvSource({"0.812, 812", "812, 0.812", "812000000, 812"})
    void aChangeOfUnitWithinAFileIsRefusedAtItsLine(String first, String later) {
        assertThatThrownBy(() -> latencies(Reading.USUAL, caddy(fifty(first) + later)))
                .hasMessageContaining("server.log:51: the unit");
    }

    @Test
    void theOptionsThatAreAskedForGiveTheUnit() throws IOException {
        Map<String, String> fields = Map.of("time", "ts", "endpoint", "request.uri", "latency", "duration");

        assertThat(latencies(new Reading(null, fields, null, "http.log.access", null), caddy("30000 45000")))
                .isEqualTo("30000 45000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Apache Tomcat/10.1.20                        | 0.812 0.120 | 812 120
            Apache Tomcat/10.0.27                        | 2 0         | 2000 0
            WebLogic                                     | 0.81 2      | 810 2000
            Microsoft Internet Information Services 10.0 | 812 0       | 812 0
            """)
    void w3csUnitShowsInItsDecimalsOrItsServer(String software, String taken, String millis) throws IOException {
        assertThat(latencies(Reading.USUAL, w3c(software, taken))).isEqualTo(millis);
    }

    @Test
    void anUnknownServersWholeNumbersCouldBeTwoUnits() {
        assertThatThrownBy(() -> latencies(Reading.USUAL, w3c("Gateway 7", "2")))
                .hasMessageContainingAll("server.log:3", "seconds or milliseconds", "--pattern");
    }

    @ParameterizedTest
    @CsvSource({
        "- http://shop.example:80- -, -",
        "GET http://shop.example:80- HTTP/1.1, -",
        "'- - - ', -",
        "OPTIONS https://shop.example:443* HTTP/1.1, *",
        "GET http://shop.example:80/ HTTP/1.1, /",
        "GET http://shop.example:80/- HTTP/1.1, /-"
    })
    void aBalancersOwnAddressIsNoPath(String request, String endpoint) throws IOException {
        String line =
                "http 2024-01-15T08:22:03.000000Z app/shop/1 192.0.2.1:4000 - -1 -1 -1 400 - 0 272 \"" + request + "\"";

        assertThat(requests(Reading.USUAL, List.of(line)))
                .map(Request::endpoint)
                .containsExactly(endpoint);
    }

    private static String fifty(String duration) {
        return String.join("", Collections.nCopies(50, duration + " "));
    }

    private static List<String> caddy(String durations) {
        return Stream.of(durations.split(" ", -1))
                .map(duration -> "{\"ts\":1705306923.5,\"logger\":\"http.log.access\",\"request\":{\"uri\":\"/pay\"},"
                        + "\"duration\":" + duration + ",\"status\":200}")
                .toList();
    }

    private static List<String> w3c(String software, String taken) {
        return Lists.join(
                List.of("#Fields: date time cs-uri-stem cs(User-Agent) sc-status time-taken", "#Software: " + software),
                Stream.of(taken.split(" ", -1))
                        .map(each -> "2024-01-15 08:22:03 /pay \"a \"\"b\"\" c\" 200 " + each)
                        .toList());
    }

    private String latencies(Reading reading, List<String> lines) throws IOException {
        return requests(reading, lines).stream()
                .map(request -> String.valueOf(request.latency()))
                .collect(Collectors.joining(" "));
    }

    private List<Request> requests(Reading reading, List<String> lines) throws IOException {
        return Fixtures.entries(new LogFiles(reading), Files.write(folder.resolve("server.log"), lines)).stream()
                .map(entry -> LogFormat.read(((Entry.Accepted) entry).record()))
                .toList();
    }
}
