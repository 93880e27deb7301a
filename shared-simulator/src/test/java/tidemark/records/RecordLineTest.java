package tidemark.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.WithNull;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;

class RecordLineTest {
    private static final Schema COLUMNS = new Schema(
            Type.named("row<s string, n bigint, x double, at timestamp, day date, l array<string>, `a``b` boolean>")
                    .parts());

    @Property(tries = 200, seed = "1")
    void aRowAndItsRawRecordComeBackUnchangedFromOneLine(
            @ForAll @WithNull @CharRange(from = 0, to = 0x2FF) String text,
            @ForAll long number,
            @ForAll double real,
            @ForAll @WithNull byte[] key,
            @ForAll @WithNull byte[] value) {
        Row row = Row.of(
                text,
                number,
                real,
                Instant.EPOCH.plus(number / 1_000, ChronoUnit.MICROS),
                LocalDate.ofEpochDay(number % 1_000_000),
                Arrays.asList(text, null),
                null);
        RawRecord raw =
                new RawRecord(RawRecord.Form.TEXT, 2, 7, 9L, key, List.of(new RawRecord.Header("\th", value)), value);

        String line = RecordLine.placed(RecordLine.withRaw(RecordLine.of("in", 5, row), raw), 0, 0);

        assertThat(line).doesNotContain("\n", "\r");
        assertThat(RecordLine.row(COLUMNS, line)).isEqualTo(row);
        assertThat(RecordLine.time(line)).isEqualTo(5);
        assertThat(RecordLine.raw(line)).usingRecursiveComparison().isEqualTo(raw);
    }

    @Example
    void aLineOfAFileGetsItsPlaceInTheRun() {
        String line = RecordLine.withRaw(RecordLine.untyped("in"), RawRecord.ofLine(RawRecord.Form.CSV, new byte[0]));

        RawRecord raw = RecordLine.raw(RecordLine.placed(line, 1, 42));

        assertThat(List.<Number>of(raw.partition(), raw.offset())).containsExactly(1, 42L);
        assertThat(raw.value()).isEmpty();
        assertThat(RecordLine.isTyped(line)).isFalse();
    }
}
