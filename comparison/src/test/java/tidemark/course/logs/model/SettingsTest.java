package tidemark.course.logs.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Fixtures;
import tidemark.errors.Refusal;
import tidemark.notation.Durations;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "0s, 0", "500ms, 500", "10s, 10000", "2m, 120000", "1m30s, 90000", "1h, 3600000", "1d, 86400000"
    })
    void readsDurations(String text, long millis) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @Property(seed = "1", tries = 300)
    void aDurationSurvivesBeingWritten(@ForAll("millis") long millis) {
        assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
    }

    @Provide
    Arbitrary<Long> millis() {
        return Arbitraries.longs().between(0, Duration.ofDays(365).toMillis());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            watermark    | 2             | is not a duration
            watermark    | -1m           | is not a duration
            watermark    | 366d          | limit of 365d
            window       | hopping:1m    | is not a window
            window       | tumbling:0s   | at least 1ms
            window       | sliding:5m/2m | not a whole number of slides
            window       | sliding:1d/1s | 86400 windows; the limit is 360
            threshold    | 0.1           | with its sign
            threshold    | 101%          | between 0% and 100%
            mode         | upsert        | Choose from: append, update, complete
            min-requests | 0             | 1 or more
            """)
    void refusesWithTheReason(String name, String value, String reason) {
        assertThatThrownBy(() -> new LogsSettings(Map.of(name, value)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "complete"})
    void sessionsRunInAppendModeOnly(String mode) {
        assertThatThrownBy(() -> new LogsSettings(Map.of("window", "session:10s", "mode", mode)))
                .hasMessageContaining("append mode only");
    }

    @Test
    void aRateEqualToTheThresholdIsNoAlert() {
        AlertRule rule = LogsSettings.COURSE.alertRule();
        assertThat(rule.fires(7, 70)).isFalse();
        assertThat(7.0 / 70).isLessThanOrEqualTo(rule.rate());
        // Shown as 0.100, and above the threshold all the same.
        assertThat(rule.fires(1_001, 10_000)).isTrue();
        assertThat(1_001.0 / 10_000).isGreaterThan(rule.rate());
    }

    @Test
    void aJobSurvivesItsSettings() {
        LogsSettings job = new LogsSettings(Map.of("window", "sliding:5m/1m", "mode", "update", "threshold", "2.5%"));
        assertThat(new LogsSettings(Fixtures.logs(job.asOptions()).settings())).isEqualTo(job);
    }
}
