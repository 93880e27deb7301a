package tidemark.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvRewriterTest {
    private final CsvRewriter rewriter = new CsvRewriter();
    private final List<Integer> formatted = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void itGivesTheBytesOfAFreshWriteWhereverRowsComeAndGo() throws IOException {
        Random random = new Random(1);
        List<Integer> rows = new ArrayList<>();
        for (int step = 0; step < 200; step++) {
            rewriter.write(file("again.csv", rows));
            file("fresh.csv", rows).write();
            assertThat(folder.resolve("again.csv")).hasSameBinaryContentAs(folder.resolve("fresh.csv"));

            int at = random.nextInt(rows.size() + 1);
            switch (random.nextInt(4)) {
                case 0 -> rows.add(at, step);
                case 1 -> rows.subList(at, Math.min(rows.size(), at + 120)).clear();
                default -> random.ints(50).forEach(rows::add);
            }
        }
    }

    @Test
    void onlyTheEndOfAFileThatHasGrownIsFormatted() throws IOException {
        rewriter.write(file("a.csv", IntStream.range(0, 5_050).boxed().toList()));
        formatted.clear();

        rewriter.write(file("a.csv", IntStream.range(0, 5_055).boxed().toList()));

        assertThat(formatted).hasSize(55);
    }

    private CsvFile<Integer> file(String name, List<Integer> rows) {
        return new CsvFile<>(folder.resolve(name), List.of("n", "a, b", "empty", "null"), rows, row -> {
            formatted.add(row);
            return Arrays.asList(row.toString(), "é \"" + row + "\"\n", "", null);
        });
    }
}
