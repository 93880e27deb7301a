package tidemark.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.records.RawRecord;

class StepFormatTest {
    @ParameterizedTest
    @CsvSource({"0, 1000", "2500, 1000", "10000, 1000", "10001, 1001", "12000, 1200", "1000020, 100002"})
    void aTopicOfEitherTpGivesTenBatchesOfAtLeastAThousand(long records, long inABatch) {
        assertThat(StepFormat.bare(".log", RawRecord.Form.TEXT, 3, true).recordsPerCut(records))
                .isEqualTo(inABatch);
    }
}
