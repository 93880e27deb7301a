package tidemark.compare;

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
import tidemark.files.Fingerprint;

class InboxTest {
    private final AtomicLong now = new AtomicLong();

    @TempDir
    Path folder;

    @Test
    void aGrowingFileWaitsAndHoldsBackThoseAfterIt() throws IOException {
        Inbox inbox = new Inbox(Fixtures.inlet(folder), now::get);
        Path growing = Files.writeString(folder.resolve("1.log"), "one\ntw");
        Path whole = Files.writeString(folder.resolve("2.log"), "three\n");

        assertThat(settledAfter(inbox, 0)).isEmpty();
        assertThat(settledAfter(inbox, 2_000)).isEmpty();
        Files.writeString(growing, "o\n", StandardOpenOption.APPEND);
        assertThat(settledAfter(inbox, 100)).isEmpty();
        assertThat(settledAfter(inbox, 600)).containsExactly(growing, whole);
    }

    @Test
    void aFileThatChangesAfterItWasReadEndsTheRun() throws IOException {
        Inbox inbox = new Inbox(Fixtures.inlet(folder), now::get);
        Path file = Files.writeString(folder.resolve("1.log"), "one\n");
        Map<String, Fingerprint> read = Map.of("1.log", Fingerprint.of(file));
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(inbox.waiting(read)).isEmpty();

        Files.writeString(file, "two\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> inbox.waiting(read)).hasMessageContaining("1.log changed after it was read");
    }

    private List<Path> settledAfter(Inbox inbox, long millis) throws IOException {
        now.addAndGet(millis);
        return inbox.settled(inbox.waiting(Map.of()), 3);
    }
}
