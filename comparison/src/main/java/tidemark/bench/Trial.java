package tidemark.bench;

import java.io.IOException;

/** A measurement whose input is ready. */
interface Trial {
    void run() throws IOException;
}
