package tidemark.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The refusals are those that Windows gives for a file that is open. */
class DiskTest {
    @Test
    void aFileThatIsSoonLetGoIsWaitedFor() throws IOException {
        AtomicInteger tries = new AtomicInteger();
        assertThat(Disk.<Integer>patiently(() -> {
                    if (tries.incrementAndGet() < 3) {
                        throw new AccessDeniedException(".a.tmp", "a", null);
                    }
                    return tries.get();
                }))
                .isEqualTo(3);
    }

    @Test
    void oneThatStaysOpenIsNamed() {
        assertThatThrownBy(() -> Disk.patiently(() -> {
                    throw new AccessDeniedException(".alerts.csv.tmp", "alerts.csv", null);
                }))
                .hasMessage("alerts.csv: permission denied, or another program has it open");
    }
}
