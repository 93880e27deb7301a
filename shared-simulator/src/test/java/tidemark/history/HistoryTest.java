package tidemark.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.history.HistoryBuilder.Emits;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

class HistoryTest {
    @Test
    void aHistoryPastTheLimitOfRowsIsRefused() {
        HistoryBuilder builder = new HistoryBuilder(TOTALS, List.of("name"), Emits.CHANGES);
        builder.add(0, Collections.nCopies(HistoryBuilder.MOST_ROWS, add(0, "a", 1)));
        assertThatThrownBy(() -> builder.add(1, List.of(add(1, "b", 1))))
                .hasMessageContaining("limit of 5,000,000 rows");
    }

    @Test
    void aCopyLeavesItsLedgerAsItWas() {
        HistoryBuilder builder = new HistoryBuilder(TOTALS, List.of("name"), Emits.UPSERTS);
        builder.add(0, List.of(add(0, "a", 1)));
        builder.copy().add(Change.DRAIN, List.of(add(Change.DRAIN, "a", 5)));
        builder.add(1, List.of(add(1, "a", 2)));
        assertThat(builder.history(List.of()).changes())
                .containsExactly(add(0, "a", 1), remove(1, "a", 1), add(1, "a", 2));
    }

    private static final Schema TOTALS = Schema.of("name string, total bigint");

    @Test
    void valuesCompareAsValues() {
        assertThat(Row.of(7, 0.5, null, -0.0))
                .isEqualByComparingTo(Row.of(new BigDecimal("7.00"), new BigDecimal("0.50"), null, 0));
        assertThat(Row.of(7.0, Double.NaN)).isEqualByComparingTo(Row.of(7L, Double.NaN));
        assertThat(Row.of("7")).isNotEqualByComparingTo(Row.of(7));
        assertThat(Row.of("")).isNotEqualByComparingTo(Row.of((Object) null));
        assertThat(Row.of(Long.MAX_VALUE)).isGreaterThan(Row.of(Long.MAX_VALUE - 1));
        assertThat(Row.of(0.1)).isLessThan(Row.of(Math.nextUp(0.1)));
    }

    @Test
    void aRowThatComesAndGoesWithinAStepIsNotInTheHistory() {
        HistoryBuilder builder = new HistoryBuilder(TOTALS, List.of("name"), Emits.CHANGES);
        builder.add(0, List.of(add(0, "a", 1), remove(0, "a", 1), add(0, "a", 2), add(0, "a", 2)));
        assertThat(builder.history(List.of()).changes()).containsExactly(add(0, "a", 2), add(0, "a", 2));
    }

    @Test
    void anUpsertReplacesItsKeyAndATableReplacesAll() {
        assertThat(secondStep(Emits.UPSERTS)).containsExactly(remove(1, "a", 1), add(1, "a", 2));
        assertThat(secondStep(Emits.TABLES)).containsExactly(remove(1, "a", 1), remove(1, "b", 1), add(1, "a", 2));
    }

    @Test
    void everyValueComesBackWholeAndUsersTextStaysTextInASpreadsheet(@TempDir Path folder) throws IOException {
        Schema schema = Schema.of("text string, a boolean, b int, c double, d decimal, e date, f timestamp");
        List<Row> rows = Stream.of("=1+1", "@sum", "'quoted", "-", "a,\"b\"\n", "😀", "\uFB01", "", null)
                .map(text -> Row.of(
                        text, true, -1, 1e-7, new BigDecimal("2.50"), LocalDate.EPOCH, Instant.ofEpochSecond(0, 1_000)))
                .sorted()
                .toList();
        Path file = folder.resolve("result.csv");
        new Rows(schema, rows).write(file);
        assertThat(Files.readString(file))
                .contains("\n'=1+1,true,-1,", "\n'@sum,", "\n'-,", "\n\"\",true", "\n,true")
                .containsSubsequence("\uFB01", "😀");
        assertThat(Rows.read(file, schema).list()).isEqualTo(rows);
    }

    @Test
    void columnsMatchInAnyLetterCase() {
        assertThatThrownBy(() -> Schema.of("Total int, total int")).hasMessageContaining("two columns named total");
    }

    private static List<Change> secondStep(Emits emits) {
        HistoryBuilder builder = new HistoryBuilder(TOTALS, List.of("name"), emits);
        builder.add(0, List.of(add(0, "a", 1), add(0, "b", 1), add(0, "c", 1)));
        builder.add(1, List.of(add(1, "a", 2), add(1, "c", 1)));
        return builder.history(List.of()).changes().stream()
                .filter(change -> change.step() == 1)
                .toList();
    }

    private static Change add(int step, String name, long total) {
        return new Change(step, true, Row.of(name, total));
    }

    private static Change remove(int step, String name, long total) {
        return new Change(step, false, Row.of(name, total));
    }
}
