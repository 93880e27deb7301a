/** A run on the screen, as it goes and when it ends. */
@NullMarked
package tidemark.report.terminal;

import org.jspecify.annotations.NullMarked;
