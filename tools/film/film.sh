#!/usr/bin/env bash
# Films the README's picture in the real sandbox. Run it from the root of the repository, after `./run build`.
# It needs the packages of the window tests, fonts-dejavu-core, python3-pil and gifsicle.
source tests/system/support/window.sh

cp -r "$ROOT/app" "$ROOT/examples" "$ROOT/lua" .
cat "$ROOT/tools/film/director.lua" >>app/playtest/main.lua
cp /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf app/playtest
mkdir mygame frames
echo 'require("lope.rules").extends "base"' >mygame/init.lua
start_display
LOPE_PLAY_FINEST=1 LUA_CPATH="$BUILD/lib/lua/5.1/?.so" \
  love app/playtest --rules=mygame --at=33.6,1.2,1.6,-1.5707963

# One palette and no dithering, so that what stands still is stored once.
/usr/bin/python3 - <<'PYTHON'
from glob import glob
from PIL import Image

frames = [Image.open(path).convert("RGB") for path in sorted(glob("frames/*.png"))]
samples = frames[::20]
sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
for i, frame in enumerate(samples):
    sheet.paste(frame, (0, i * frame.height))
palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
frames[0].save("film.gif", save_all=True, append_images=frames[1:], duration=50, loop=0, optimize=False)
PYTHON
gifsicle -O3 film.gif -o "$ROOT/docs/images/live-edit.gif"
