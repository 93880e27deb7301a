package tidemark.flink.harness.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSplitsTest {
    @ParameterizedTest
    @CsvSource({"0, 3, 0", "1, 4, 1", "2, 128, 2", "1000, 1, 1", "1000, 4, 4", "1000, 7, 7"})
    void everyLineIsInOneShare(int count, int readers, int shares, @TempDir Path folder) throws IOException {
        List<String> lines = IntStream.range(0, count)
                .mapToObj(line -> "é😀".repeat(line % 5) + line)
                .toList();
        File file = Files.write(folder.resolve("step"), lines).toFile();

        List<String> read = new ArrayList<>();
        for (FileSourceSplit share : FileSplits.of(file, readers, 0)) {
            FSDataInputStream bytes = share.path().getFileSystem().open(share.path());
            bytes.seek(share.offset());
            try (StreamFormat.Reader<String> reader = new FileSplits()
                    .createReader(new Configuration(), bytes, file.length(), share.offset() + share.length())) {
                for (String line = reader.read(); line != null; line = reader.read()) {
                    read.add(line);
                }
            }
        }

        assertThat(read).isEqualTo(lines);
        assertThat(FileSplits.of(file, readers, 0)).hasSize(shares);
    }
}
