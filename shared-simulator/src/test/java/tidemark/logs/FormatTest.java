package tidemark.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.notation.Times;

class FormatTest {
    @Test
    void readsTheCoursesLine() {
        assertThat(LogFormat.read("2024-01-15T08:22:03.120 ERROR endpoint=/payment status=503 latency_ms=812 zone=161"))
                .isEqualTo(new Request(Instant.parse("2024-01-15T08:22:03.120Z").toEpochMilli(), "/payment", 503, 812));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-30T08:22:03.120 INFO  endpoint=/a status=200 latency_ms=1 zone=1",
                "1969-12-31T23:59:59.999 INFO  endpoint=/a status=200 latency_ms=1 zone=1",
                "2024-01-15T08:22:03.120+01 OK endpoint=/a status=200 latency_ms=1 zone=1",
                "2024-01-15T08:22:03.120 INFO  endpoint= status=200 latency_ms=1 zone=1",
                "2024-01-15T08:22:03.120 INFO  endpoint=/a status=2000 latency_ms=1 zone=1",
                "2024-01-15T08:22:03.120 INFO  endpoint=/a status=200 latency_ms=9999999999",
                "2024-01-15T08:22:03.120 INFO  endpoint=/a status=200 latency_ms="
            })
    void takesNothingButTheExactForm(String line) {
        assertThat(LogFormat.tryRead(line)).isNull();
    }

    @Property(seed = "1")
    void aRequestSurvivesBeingWrittenAndRead(@ForAll("requests") Request request) {
        assertThat(LogFormat.read(LogFormat.write(request))).isEqualTo(request);
        assertThat(Times.parseIso(Times.iso(request.time()))).isEqualTo(request.time());
    }

    @Provide
    Arbitrary<Request> requests() {
        Arbitrary<String> endpoints = Arbitraries.of(
                        "/a", " ", " status=500", " latency_ms=1", " zone=", "é", "😀", "=", "\"")
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces));
        return Combinators.combine(
                        Arbitraries.longs().between(Times.FIRST, Times.LAST),
                        endpoints,
                        Arbitraries.integers().between(0, 999),
                        Arbitraries.integers().between(0, 999_999_999).injectNull(0.2))
                .as(Request::new);
    }
}
