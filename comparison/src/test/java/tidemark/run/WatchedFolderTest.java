package tidemark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Fixtures;
import tidemark.io.Fingerprint;

class WatchedFolderTest {
    private final AtomicLong now = new AtomicLong();

    @TempDir
    Path folder;

    @Test
    void aGrowingFileWaitsAndHoldsBackThoseAfterIt() throws IOException {
        WatchedFolder watchedFolder = new WatchedFolder(Fixtures.spec(folder), now::get);
        Path growing = Files.writeString(folder.resolve("1.log"), "one\ntw");
        Path whole = Files.writeString(folder.resolve("2.log"), "three\n");

        assertThat(settledAfter(watchedFolder, 0)).isEmpty();
        assertThat(settledAfter(watchedFolder, 2_000)).isEmpty();
        Files.writeString(growing, "o\n", StandardOpenOption.APPEND);
        assertThat(settledAfter(watchedFolder, 100)).isEmpty();
        assertThat(settledAfter(watchedFolder, 600)).containsExactly(growing, whole);
    }

    @Test
    void aFileThatChangesAfterItWasReadEndsTheRun() throws IOException {
        WatchedFolder watchedFolder = new WatchedFolder(Fixtures.spec(folder), now::get);
        Path file = Files.writeString(folder.resolve("1.log"), "one\n");
        Map<String, Fingerprint> read = Map.of("1.log", Fingerprint.of(file));
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(watchedFolder.waiting(read)).isEmpty();

        Files.writeString(file, "two\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> watchedFolder.waiting(read)).hasMessageContaining("1.log changed after it was read");
    }

    private List<Path> settledAfter(WatchedFolder watchedFolder, long millis) throws IOException {
        now.addAndGet(millis);
        return watchedFolder.settled(watchedFolder.waiting(Map.of()), 3);
    }
}
