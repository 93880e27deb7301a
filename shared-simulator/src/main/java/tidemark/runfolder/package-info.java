/** Where everything lies in a run folder. */
@NullMarked
package tidemark.runfolder;

import org.jspecify.annotations.NullMarked;
