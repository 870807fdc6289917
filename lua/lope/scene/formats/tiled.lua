-- Both kinds of map have the same nodes.
return require "lope.scene.maps.map"
