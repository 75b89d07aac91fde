// Our own drawing of the map, worked out from which locations border which in crates/dune/map.txt.
// A place is written `turn/radius`. The turn counts sectors: 10 is the edge between sectors 9 and 10, 10.5 is the
// middle of sector 10, and 19 is the same as 1. The rim has radius 100.

/**
 * One stretch of border on each line: its two sides, where it starts, the places that it bends towards, and
 * where it ends. Stretches that meet must name the same place.
 */
export const BORDERS = `
polar_sink cielago_north 1/17 2/20 3/18 4/17
polar_sink harg_pass 4/17 4.5/17 5/18
polar_sink false_wall_east 5/18 6/19 7.5/17 9/19 9.62/18
polar_sink imperial_basin 9.62/18 10.3/17 11/18
polar_sink arsunt 11/18 12/20 13/18
polar_sink hagga_basin 13/18 14/17
polar_sink wind_pass 14/17 15/19 16/19 17/17
polar_sink wind_pass_north 17/17 18/16 19/17

cielago_north wind_pass_north 1/17 1/36
cielago_north cielago_west 1/36 1/46
cielago_north cielago_west 1/46 1.2/50 1.5/51
cielago_north cielago_depression 1.5/51 2/55 2.8/49 3.5/54
cielago_north cielago_east 3.5/54 3.8/56 4/54
cielago_north harg_pass 4/17 4/38
cielago_north false_wall_south 4/38 4/54
cielago_west cielago_depression 1.5/51 1.42/60 1.55/68 1.45/76
cielago_west meridian 1/78 1.2/79 1.45/76
cielago_depression meridian 1.45/76 1.9/80 2.35/75
cielago_depression cielago_south 2.35/75 2.9/73 3.48/77
cielago_depression cielago_east 3.5/54 3.58/62 3.44/70 3.48/77
meridian cielago_south 2.35/75 2.45/84 2.33/92 2.42/100
cielago_south cielago_east 3.48/77 3.58/86 3.5/100
cielago_east false_wall_south 4/54 4/70
cielago_east false_wall_south 4/70 4.2/76 4.45/76
cielago_east south_mesa 4.45/76 4.38/85 4.5/92 4.42/100

false_wall_south south_mesa 4.45/76 4.8/80 5.12/78
false_wall_south harg_pass 4/38 4.5/42 5/44 5.52/43
false_wall_south the_minor_erg 5.48/51 5.42/47 5.52/43
false_wall_south pasty_mesa 5.5/62 5.42/57 5.48/51
tueks_sietch false_wall_south 5.12/78 5.04/66 5.25/62 5.5/62
tueks_sietch pasty_mesa 5.5/62 5.88/62 5.95/73 5.88/83
tueks_sietch south_mesa 5.12/78 5.1/90 5.5/91 5.86/91 5.88/83
harg_pass the_minor_erg 5.52/43 5.68/37 5.62/30
harg_pass false_wall_east 5/18 5/29
harg_pass false_wall_east 5/29 5.3/30 5.62/30
false_wall_east the_minor_erg 5.62/30 6.3/35 7.3/33 8/36 8.55/34
false_wall_east shield_wall 8.55/34 9/36 9.52/34
false_wall_east imperial_basin 9.62/18 9.8/27 9.52/34
the_minor_erg pasty_mesa 5.48/51 6/49 6.8/56 7.6/51 8.45/53
the_minor_erg shield_wall 8.55/34 8.65/43 8.45/53
pasty_mesa south_mesa 5.88/83 6.3/86 6.6/81 7/84
pasty_mesa red_chasm 7/84 7.3/78 7.75/83 7.85/100
pasty_mesa shield_wall 8.45/53 8.38/62 8.48/72
pasty_mesa gara_kulon 8.48/72 8.35/82 8.42/91 8.3/100
south_mesa red_chasm 7/84 7/100

gara_kulon shield_wall 8.48/72 8.75/73 9/69
gara_kulon sihaya_ridge 9/69 9/100
shield_wall imperial_basin 9.52/34 9.55/42 9.45/51
shield_wall hole_in_the_rock 9.45/51 9.18/55 9.14/67
shield_wall sihaya_ridge 9/69 9.14/67
hole_in_the_rock imperial_basin 9.45/51 9.6/52 9.7/56
hole_in_the_rock rim_wall_west 9.7/56 9.72/66 9.68/78
hole_in_the_rock sihaya_ridge 9.14/67 9.26/72 9.36/79
hole_in_the_rock basin 9.36/79 9.52/80 9.68/78
basin sihaya_ridge 9.36/79 9.33/88 9.4/100
basin rim_wall_west 9.68/78 9.68/83 9.72/88
basin old_gap 9.72/88 9.68/94 9.7/100
rim_wall_west imperial_basin 9.7/56 9.85/55 10/56
rim_wall_west imperial_basin 10/56 10/64
rim_wall_west old_gap 9.72/88 9.86/90 10/88
arrakeen rim_wall_west 10/64 10/88
arrakeen old_gap 10/88 10.35/91 10.8/89 10.86/79
arrakeen imperial_basin 10/64 10.35/61 10.88/64 10.86/79
imperial_basin old_gap 10.86/79 11/81
imperial_basin arsunt 11/18 11/38
imperial_basin arsunt 11/38 11.4/39 11.68/50
imperial_basin tsimpo 11.14/74 11.1/78 11/81

carthag imperial_basin 11.68/50 11.2/53 11.06/62 11.14/74
carthag arsunt 11.68/50 11.85/49 12/50
carthag hagga_basin 12/50 12/62
carthag tsimpo 12/62 12/74
carthag tsimpo 11.14/74 11.45/78 11.8/77 12/74
arsunt hagga_basin 12/50 12/40
arsunt hagga_basin 12/40 12.5/39 13/33
arsunt hagga_basin 13/33 13/18
old_gap tsimpo 11/81 11.15/87 11.42/88
old_gap broken_land 11.42/88 11.36/94 11.45/100
tsimpo broken_land 11.42/88 11.9/89 12.42/85
tsimpo plastic_basin 12.42/85 12.45/76 13/73 13.5/69 13.55/56
tsimpo hagga_basin 12/62 12.5/63 13/57 13.55/56
broken_land plastic_basin 12.42/85 12.7/88 13/86
broken_land rock_outcroppings 13/86 13/100
hagga_basin plastic_basin 13.55/56 13.8/54 14/50
hagga_basin plastic_basin 14/50 14/36
hagga_basin wind_pass 14/17 14/36

plastic_basin rock_outcroppings 13/86 13.3/82 13.8/82 14.12/77
plastic_basin bight_of_the_cliff 14.88/77 15/77
plastic_basin funeral_plain 15/77 15/54
plastic_basin the_great_flat 15/54 15/37
plastic_basin wind_pass 14/36 14.5/39 15/37
sietch_tabr plastic_basin 14.88/77 14.97/63 14.75/57 14.25/57 14.03/64 14.12/77
sietch_tabr rock_outcroppings 14.12/77 14.08/85 14.25/88 14.42/88
sietch_tabr bight_of_the_cliff 14.42/88 14.82/87 14.88/77
rock_outcroppings bight_of_the_cliff 14.42/88 14.36/94 14.42/100
funeral_plain bight_of_the_cliff 15/77 15.25/80 15.38/90 15.34/100
funeral_plain the_great_flat 15/54 15.45/56 15.68/70 15.66/86 15.74/100
the_great_flat wind_pass 15/37 15.5/34 16/36
the_great_flat the_greater_flat 16/36 16/100
the_greater_flat wind_pass 16/36 16.2/38 16.45/39
the_greater_flat false_wall_west 16.45/39 16.42/50 16.6/62 17/63
the_greater_flat habbanya_erg 17/63 16.65/68 16.42/80 16.47/100

false_wall_west wind_pass 16.45/39 17/45 17.5/46 18/48
false_wall_west habbanya_erg 17/63 17.25/61 17.52/62
false_wall_west habbanya_ridge_flat 17.52/62 18/64 18.3/66 18.52/60
false_wall_west cielago_west 18/48 18.4/48 18.6/54 18.52/60
habbanya_erg habbanya_ridge_flat 17.52/62 17.48/70 17.2/74 17/76
habbanya_erg habbanya_ridge_flat 17/76 17/100
habbanya_sietch habbanya_ridge_flat 18/73 17.7/73 17.25/78 17.14/90 17.2/100
habbanya_sietch habbanya_ridge_flat 18/73 18/100
habbanya_ridge_flat cielago_west 18.52/60 18.6/70 18.8/77 19/78
habbanya_ridge_flat meridian 1/78 1/100
wind_pass cielago_west 18/48 18/35
wind_pass wind_pass_north 17/17 17/32
wind_pass wind_pass_north 17/32 17.5/35 18/35
wind_pass_north cielago_west 18/35 18.5/38 19/36

rim meridian 1/100 2.42/100
rim cielago_south 2.42/100 3.5/100
rim cielago_east 3.5/100 4.42/100
rim south_mesa 4.42/100 7/100
rim red_chasm 7/100 7.85/100
rim pasty_mesa 7.85/100 8.3/100
rim gara_kulon 8.3/100 9/100
rim sihaya_ridge 9/100 9.4/100
rim basin 9.4/100 9.7/100
rim old_gap 9.7/100 11.45/100
rim broken_land 11.45/100 13/100
rim rock_outcroppings 13/100 14.42/100
rim bight_of_the_cliff 14.42/100 15.34/100
rim funeral_plain 15.34/100 15.74/100
rim the_great_flat 15.74/100 16/100
rim the_greater_flat 16/100 16.47/100
rim habbanya_erg 16.47/100 17/100
rim habbanya_ridge_flat 17/100 17.2/100
rim habbanya_sietch 17.2/100 18/100
rim habbanya_ridge_flat 18/100 19/100
`;

/** Each territory's name: its middle, its clockwise slant in degrees, its size, and its lines divided by `|`. */
export const LABELS = `
arrakeen 10.53/84 0 3.2 Arrakeen
arsunt 11.86/22.9 0 3 Arsunt
basin 9.53/94.3 0 3 Basin
bight_of_the_cliff 14.86/91.7 0 3 Bight|of the|Cliff
broken_land 12.23/93.4 0 3 Broken Land
carthag 11.63/55.2 0 3.2 Carthag
cielago_depression 2.46/64.7 0 3 Cielago Depression
cielago_east 3.95/82.7 0 3 Cielago East
cielago_north 2.58/36.3 0 3 Cielago North
cielago_south 2.95/87.2 0 3 Cielago South
cielago_west 18.95/58.9 0 3 Cielago|West
false_wall_east 7.46/28.9 0 3 False|Wall|East
false_wall_south 4.65/59.6 0 3 False|Wall South
false_wall_west 17.29/52.6 0 3 False|Wall|West
funeral_plain 15.42/78.8 0 3 Funeral Plain
gara_kulon 8.69/86.7 0 3 Gara Kulon
habbanya_erg 16.82/79.5 0 3 Habbanya Erg
habbanya_ridge_flat 18.33/82 0 3 Habbanya|Ridge Flat
habbanya_sietch 17.38/85 0 3.2 Habbanya|Sietch
hagga_basin 12.99/45.5 0 3 Hagga Basin
harg_pass 4.81/34 0 3 Harg|Pass
hole_in_the_rock 9.51/70.3 -50 3 Hole in|the Rock
imperial_basin 10.52/45.6 0 3 Imperial|Basin
meridian 1.7/88.6 0 3 Meridian
old_gap 10.62/93.1 0 3 Old Gap
pasty_mesa 7.26/68.3 0 3 Pasty Mesa
plastic_basin 13.76/70.3 0 3 Plastic|Basin
polar_sink 11.21/3.3 0 3 Polar Sink
red_chasm 7.39/90.7 0 3 Red Chasm
rim_wall_west 9.88/68.5 -60 3 Rim Wall West
rock_outcroppings 13.65/91 -20 3 Rock Outcroppings
shield_wall 8.85/54.2 0 3 Shield|Wall
sietch_tabr 14.33/81.5 0 3 Sietch|Tabr
sihaya_ridge 9.16/82.8 -40 3 Sihaya|Ridge
south_mesa 6.02/93.2 0 3 South|Mesa
the_great_flat 15.78/62.6 0 3 The Great Flat
the_greater_flat 16.28/74 0 3 The Greater Flat
the_minor_erg 7.06/43.4 0 3 The|Minor Erg
tsimpo 12.28/72.6 0 3 Tsimpo
tueks_sietch 5.69/84.5 0 3 Tuek's|Sietch
wind_pass 16.37/25.2 0 3 Wind|Pass
wind_pass_north 18.2/23.3 0 3 Wind|Pass|North
`;
