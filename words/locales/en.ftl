title = Battleship
