from proscenium.cli import main

main()
