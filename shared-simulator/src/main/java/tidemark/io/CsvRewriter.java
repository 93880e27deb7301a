package tidemark.io;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the same files at each step of a live run. They grow at their end, so most blocks of rows keep their text. */
public final class CsvRewriter implements CsvFile.Pen {
    private static final int ROWS_IN_A_BLOCK = 100;

    private record Block(List<?> rows, String text) {}

    private final Map<Path, List<Block>> written = new HashMap<>();

    @Override
    public void write(CsvFile<?> file) throws IOException {
        List<Block> before = written.getOrDefault(file.path(), List.of());
        List<Block> blocks = new ArrayList<>();
        for (int from = 0; from < file.rows().size(); from += ROWS_IN_A_BLOCK) {
            int to = Math.min(from + ROWS_IN_A_BLOCK, file.rows().size());
            List<?> rows = List.copyOf(file.rows().subList(from, to));
            Block earlier = blocks.size() < before.size() ? before.get(blocks.size()) : null;
            if (earlier != null && earlier.rows().equals(rows)) {
                blocks.add(earlier);
            } else {
                StringWriter text = new StringWriter();
                file.format(from, to, text);
                blocks.add(new Block(rows, text.toString()));
            }
        }
        written.put(file.path(), blocks);
        Disk.replace(file.path(), text -> {
            text.write(file.firstLine());
            for (Block block : blocks) {
                text.write(block.text());
            }
        });
    }
}
