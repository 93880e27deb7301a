package tidemark.simulator;

import java.io.IOException;
import java.io.Writer;

/** A stream cut into files. Files are asked for in order, and none is held in memory. */
public interface FileStream {
    String fileName(int index);

    void write(int index, Writer text) throws IOException;
}
