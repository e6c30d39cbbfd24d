
(* Lets `othorro verify --against` question your solution. Put this after your own code:

     cat mine.ml adapter.ml > check.ml
     othorro verify --against 'ocaml check.ml'

   It calls coups, joue_coup, evalue, minmax and alpha_beta. *)

let () =
  let read_side text = if text = "X" then Noir else Blanc in
  let read_board text =
    let n = int_of_float (sqrt (float_of_int (String.length text))) in
    let read_cell = function 'X' -> Pion Noir | 'O' -> Pion Blanc | _ -> Vide in
    Array.init n (fun x -> Array.init n (fun y -> read_cell text.[(x * n) + y]))
  in
  let write_board p =
    let write_cell = function Pion Noir -> "X" | Pion Blanc -> "O" | Vide -> "-" in
    String.concat "" (List.map write_cell (Array.to_list (Array.concat (Array.to_list p))))
  in
  let moves board side =
    let p = read_board board and j = read_side side in
    let play (x, y) =
      let after = write_board (joue_coup p j (x, y)) in
      if write_board p <> board then failwith "coups or joue_coup changed the board that it was given";
      Printf.sprintf "%d,%d=%s" x y after
    in
    String.concat " " (List.map play (coups p j))
  in
  let[@warning "-26"] value search board side depth =
    let j = read_side side in
    string_of_int (search (int_of_string depth) j (read_board board) j)
  in
  let answer = function
    | [ "moves"; board; side ] -> moves board side
    (* Delete the line of a function that you have not written yet. *)
    | [ "minmax"; board; side; depth ] -> value (minmax evalue) board side depth
    | [ "alphabeta"; board; side; depth ] -> value (alpha_beta evalue) board side depth
    | _ -> "?"
  in
  try
    while true do
      print_endline (answer (String.split_on_char ' ' (String.trim (read_line ()))))
    done
  with End_of_file -> ()
