package tidemark.intake.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.recording.OffsetRange;

class OffsetsTest {
    /** Partition 0 holds offsets 10 to 99, and partition 1, which is new, 0 to 4. The user's time is at 50 and 3. */
    private static final TopicReader.Extent TOPIC =
            new TopicReader.Extent("id", Map.of(0, 10L, 1, 0L), Map.of(0, 50L, 1, 3L), Map.of(0, 100L, 1, 5L), 0);

    @Test
    void aNewRunStartsAtTheUsersTimeAndAResumedOneSkipsNothing() {
        assertThat(Offsets.after(Optional.empty(), TOPIC).from()).isEqualTo(Map.of(0, 50L, 1, 3L));
        assertThat(Offsets.after(Optional.of(range(0, 20)), TOPIC))
                .isEqualTo(new Offsets(Map.of(0, 20L, 1, 0L), TOPIC.end(), 0));
        assertThat(Offsets.after(Optional.of(range(0, 4)), TOPIC).removed()).isEqualTo(6);
        assertThatThrownBy(() -> Offsets.after(Optional.of(range(0, 101)), TOPIC))
                .hasMessageContaining("t-0 now ends before offset 101");
    }

    @ParameterizedTest
    @CsvSource({
        "40, 20, 60, the run is at offset 40",
        "40, 50, 60, the run is at offset 40",
        "4, 4, 60, does not hold them all",
        "40, 40, 101, does not hold them all"
    })
    void aScheduleNeitherRepeatsNorSkipsARecord(long reached, long from, long to, String refusal) {
        assertThatThrownBy(() -> Offsets.of(range(from, to), Optional.of(range(0, reached)), TOPIC))
                .hasMessageContaining(refusal);
    }

    @Test
    void aScheduleMayPassOverWhatIsGoneButNotBeOfAnotherTopic() {
        assertThat(Offsets.of(range(10, 60), Optional.of(range(0, 4)), TOPIC))
                .isEqualTo(new Offsets(Map.of(0, 10L), Map.of(0, 60L), 6));
        assertThatThrownBy(() -> Offsets.of(
                        range(10, 60),
                        Optional.empty(),
                        new TopicReader.Extent("other", TOPIC.first(), TOPIC.start(), TOPIC.end(), 0)))
                .hasMessageContaining("made again");
    }

    private static OffsetRange range(long from, long to) {
        return new OffsetRange("t", "id", Map.of(0, from), Map.of(0, to), to - from, 0, Map.of());
    }
}
